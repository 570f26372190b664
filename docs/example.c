/* Counts the P-positions of 4 x 100 Chomp. */
#include <chomp.h>
#include <stdio.h>

static bool count_layer(const chomp_layer *layer, void *total)
{
    *(size_t *)total += layer->count;
    return true;
}

int main(void)
{
    size_t total = 0;
    chomp_error why;
    if (chomp_solve(4, 100, 0, count_layer, &total, &why) != CHOMP_OK) {
        fprintf(stderr, "%s\n", why.message);
        return 1;
    }
    return printf("%zu\n", total) < 0;
}
