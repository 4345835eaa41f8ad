#include "base/checksum.h"

#include "base/random.h"

#include <string.h>

#define FNV_BASIS UINT64_C(0xCBF29CE484222325)
#define FNV_PRIME UINT64_C(0x100000001B3)

static uint64_t hash_bytes(const char *bytes, size_t length)
{
    uint64_t hash = FNV_BASIS;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint8_t)bytes[i]) * FNV_PRIME;
    return hash;
}

static uint64_t seal(uint64_t sum, uint64_t text, uint64_t number)
{
    return pbnni_mix(pbnni_mix(sum + text) + number);
}

uint64_t pbnni_sum_item(uint64_t array_sum, uint64_t item)
{
    return pbnni_mix(array_sum + item);
}

uint64_t pbnni_sum_member(uint64_t object_sum, const char *key, uint64_t value)
{
    return object_sum + pbnni_mix(hash_bytes(key, strlen(key)) + value);
}

uint64_t pbnni_sum_seal(uint64_t sum)
{
    return seal(sum, FNV_BASIS, 0);
}

uint64_t pbnni_sum_members(json_t *object)
{
    uint64_t sum = json_typeof(object);
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value)
        sum = pbnni_sum_member(sum, key, pbnni_checksum(value));
    return sum;
}

uint64_t pbnni_checksum_integer(uint64_t value)
{
    return seal(JSON_INTEGER, FNV_BASIS, value);
}

/* The parser bounds the depth. */
uint64_t pbnni_checksum(json_t *value)
{
    if (json_is_integer(value))
        return pbnni_checksum_integer((uint64_t)json_integer_value(value));
    uint64_t sum = pbnni_sum_members(value), real_bits;
    size_t index;
    json_t *item;
    json_array_foreach (value, index, item)
        sum = pbnni_sum_item(sum, pbnni_checksum(item));
    double real = json_real_value(value);
    memcpy(&real_bits, &real, sizeof real_bits);
    return seal(sum, hash_bytes(json_string_value(value), json_string_length(value)), real_bits);
}
