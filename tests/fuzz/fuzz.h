#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <stddef.h>
#include <stdint.h>

/* Each target defines this for libFuzzer, and aborts if something that must hold does not. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#endif
