#include "solver/chomp.h"
#include "tests/support/support.h"

static bool sum_d_to_layer_4(const chomp_layer *layer, void *sum)
{
    for (size_t i = 0; i < layer->count; i++)
        *(uint32_t *)sum += layer->length[layer->rows - 1][i] * layer->a;
    return layer->a < 4;
}

TEST(solve_calls_back_until_told_to_stop)
{
    uint32_t sum = 0;
    chomp_error why;
    assert_int_equal(chomp_solve(4, 3, 0, sum_d_to_layer_4, &sum, NULL), CHOMP_OK);
    assert_int_equal(sum, 2 + 3);
    assert_int_equal(chomp_solve(4, 99, 3, sum_d_to_layer_4, &sum, &why), CHOMP_STOPPED);
    assert_int_equal(sum, 5 + 2 + 3 + 4);
    assert_int_equal(chomp_solve(33, 3, 0, sum_d_to_layer_4, &sum, &why), CHOMP_FAILED);
    assert_non_null(strstr(why.message, "from 1 to 32"));
}

TEST(a_table_is_iterated_and_looked_up)
{
    chomp_error why;
    assert_null(chomp_table_open("t.chomp", &why));
    assert_non_null(strstr(why.message, "cannot open"));
    assert_run(0, "", "chomp solve -n 200 -o t.chomp");
    chomp_table *t = chomp_table_open("t.chomp", &why);
    assert_int_equal(chomp_table_n(t), 200);
    uint32_t sum = 0;
    assert_int_equal(chomp_table_iterate(t, sum_d_to_layer_4, &sum, &why), CHOMP_STOPPED);
    assert_int_equal(sum, 9);
    for (uint32_t b = 190; b <= 200; b++) { /* these lie in the layer's last blocks */
        bool is_p;
        assert_int_equal(chomp_table_look_up(t, (uint32_t[]){200, b, 0, 0}, &is_p, &why), CHOMP_OK);
        assert_int_equal(is_p, b == 199);
    }
    bool is_p;
    assert_int_equal(chomp_table_look_up(t, (uint32_t[]){201, 0, 0, 0}, &is_p, &why), CHOMP_FAILED);
    assert_int_equal(chomp_table_look_up(t, (uint32_t[]){3, 1, 2, 0}, &is_p, &why), CHOMP_FAILED);
    chomp_table_close(t);
}

RUN_TESTS(T(solve_calls_back_until_told_to_stop), T(a_table_is_iterated_and_looked_up))
