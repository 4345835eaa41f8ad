/**
 * @file
 * Named options.
 *
 * Each task has a function that makes its options at their defaults, such as
 * pbnn_analysis_options_new(). Functions that take options copy them, and take NULL for the
 * defaults. In a name, `-` and `_` are the same.
 */
#ifndef PBNN_OPTIONS_H
#define PBNN_OPTIONS_H

#include <pbnn/base.h>

PBNN_BEGIN_DECLS

/** The options of one task, with their values. */
typedef struct pbnn_options pbnn_options;

/** What an option holds. */
enum pbnn_option_kind {
    PBNN_OPTION_INT = 0,    /**< An integer of 0 to 2^64 - 1; the range reads "LOW..HIGH". */
    PBNN_OPTION_REAL = 1,   /**< A real number; the range reads "LOW..HIGH". */
    PBNN_OPTION_BOOL = 2,   /**< true or false (also 1, 0, yes, no). */
    PBNN_OPTION_CHOICE = 3, /**< One word of a range that reads "a|b|c". */
    PBNN_OPTION_TEXT = 4    /**< Any text; the range names its form. Lists use commas. */
};

/** Copy @p options with their values. */
PBNN_API pbnn_status pbnn_options_copy(const pbnn_options *options, pbnn_options **copy,
                                       pbnn_error *err);

/** Free options. */
PBNN_API void pbnn_options_free(pbnn_options *options);

/**
 * Set an option of any kind from text. The locale plays no part, and nothing is clamped.
 *
 * @retval PBNN_EINVAL There is no such option, or the value is not of its kind.
 * @retval PBNN_ERANGE The value is outside the option's range.
 */
PBNN_API pbnn_status pbnn_options_set(pbnn_options *options, const char *name, const char *value,
                                      pbnn_error *err);

/** Like pbnn_options_set(), from an integer. */
PBNN_API pbnn_status pbnn_options_set_int(pbnn_options *options, const char *name, uint64_t value,
                                          pbnn_error *err);

/** Like pbnn_options_set(), from a real number. */
PBNN_API pbnn_status pbnn_options_set_real(pbnn_options *options, const char *name, double value,
                                           pbnn_error *err);

/** 1 if the option was set, and 0 if it has its default or does not exist. */
PBNN_API int32_t pbnn_options_is_set(const pbnn_options *options, const char *name);

/** The value of an integer option, 0 or 1 for a Boolean, or the position of a choice; else 0. */
PBNN_API uint64_t pbnn_options_int(const pbnn_options *options, const char *name);

/** The value of a real option; else 0. */
PBNN_API double pbnn_options_real(const pbnn_options *options, const char *name);

/** The value of any option as text, valid until it is set again; NULL if there is no such name. */
PBNN_API const char *pbnn_options_text(const pbnn_options *options, const char *name);

/** The task that the options are for, such as "analysis". */
PBNN_API const char *pbnn_options_task(const pbnn_options *options);

/** The number of options. The functions below take an index under it. */
PBNN_API size_t pbnn_options_count(const pbnn_options *options);

/** The index of an option, or pbnn_options_count() if there is no such name. */
PBNN_API size_t pbnn_options_find(const pbnn_options *options, const char *name);

/** The name of an option, or NULL past the last. */
PBNN_API const char *pbnn_options_name(const pbnn_options *options, size_t index);

/** The ::pbnn_option_kind of an option, or -1 past the last. */
PBNN_API int32_t pbnn_options_kind(const pbnn_options *options, size_t index);

/** The default as text, or NULL past the last. "" means that the help says what happens. */
PBNN_API const char *pbnn_options_default(const pbnn_options *options, size_t index);

/** The accepted values, written as ::pbnn_option_kind says, or NULL past the last. */
PBNN_API const char *pbnn_options_range(const pbnn_options *options, size_t index);

/** One line that says what an option does, or NULL past the last. */
PBNN_API const char *pbnn_options_help(const pbnn_options *options, size_t index);

PBNN_END_DECLS

#endif
