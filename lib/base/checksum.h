/*
 * A checksum of JSON content, whatever its layout and its order of keys. It finds damage, not
 * forgery. A container's sum starts as its json_type, takes in each item, and is then sealed.
 */
#ifndef BASE_CHECKSUM_H
#define BASE_CHECKSUM_H

#include <jansson.h>
#include <stdint.h>

uint64_t pbnni_sum_item(uint64_t array_sum, uint64_t item);
uint64_t pbnni_sum_member(uint64_t object_sum, const char *key, uint64_t value);
uint64_t pbnni_sum_seal(uint64_t sum);

/* The sum of an object before it is sealed, so that more members may join. */
uint64_t pbnni_sum_members(json_t *object);

uint64_t pbnni_checksum(json_t *value);
uint64_t pbnni_checksum_integer(uint64_t value);

#endif
