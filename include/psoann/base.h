/**
 * @file
 * The version of libpsoann. Statuses, errors, options, jobs and netlists are those of libpbnn.
 */
#ifndef PSOANN_BASE_H
#define PSOANN_BASE_H

#include <pbnn.h>

/** Marks a function that libpsoann exports. */
#define PSOANN_API PBNN_API

PBNN_BEGIN_DECLS

/** The version of the library in use, as "MAJOR.MINOR.PATCH". The text is static. */
PSOANN_API const char *psoann_version(void);

PBNN_END_DECLS

#endif
