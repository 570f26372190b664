#include "solver/table/reader.h"
#include "solver/table/writer.h"
#include "tests/support/support.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static bool ignore_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)context;
    (void)a;
    (void)layer;
    (void)err;
    return true;
}

static bool reads_whole(const char *path)
{
    table t;
    layer_visitor visitor = {ignore_layer, NULL};
    const consumer to = consumer_of_whole_layers(&visitor);
    const bool ok = table_open(&t, path, &problem) && table_scan(&t, t.n, 1, &to, &problem);
    table_close(&t);
    return ok;
}

static void write_table(const char *path, uint32_t n, table_mode mode)
{
    table_writer writer;
    assert_ok(table_writer_open(&writer, path, 4, n, mode, &problem));
    const consumer to = table_writer_consumer(&writer);
    assert_ok(
        table_writer_close(&writer, sieve_run(&(sieve_options){4, n, 1}, &to, &problem), &problem));
}

static void write_hurt(const buffer *content, size_t size)
{
    unlink("hurt.chomp"); /* since replacing it would wait for the disk */
    write_file("hurt.chomp", content->bytes, size);
}

static void assert_file_is(const char *path, const buffer *wanted)
{
    buffer content = read_file(path);
    assert_int_equal(content.size, wanted->size);
    assert_memory_equal(content.bytes, wanted->bytes, wanted->size);
    buffer_clear(&content);
}

TEST(the_fixture_of_version_1_opens_whole)
{
    assert_same_output("chomp positions \"$ROOT/tests/fixtures/v1-4x24.chomp\"",
                       "chomp positions -n 24");
    assert_same_output("chomp positions \"$ROOT/tests/fixtures/v1-9x12.chomp\"",
                       "chomp positions -k 9 -n 12");
}

TEST(the_fixture_of_version_2_opens_whole)
{
    assert_run(0, "", "cp \"$ROOT/tests/fixtures/v2-4x24.chomp\" v2.chomp");
    assert_same_output("chomp positions v2.chomp", "chomp positions -n 24");
    assert_same_output("chomp layers v2.chomp --format csv", "chomp layers -n 24 --format csv");
    assert_run(0, "", "chomp verify v2.chomp");
}

TEST(a_table_of_version_1_extends_and_gains_its_summary)
{
    for (uint32_t n = 12; n <= 36; n += 12) {
        assert_run(0, "", "cat \"$ROOT/tests/fixtures/v1-4x24.chomp\" > old.chomp");
        assert_same_output("chomp layers old.chomp --format csv",
                           "chomp layers -n 24 --format csv");
        assert_run(0, "keeping 24 layers", "chomp solve -n %u -o old.chomp --resume", n);
        assert_run(0, "", "chomp solve -n %u -o new.chomp --force && cmp old.chomp new.chomp",
                   MAX(n, 24));
    }
    assert_run(2, "cannot write",
               "cat \"$ROOT/tests/fixtures/v1-4x24.chomp\" > old.chomp; ulimit -f 100; "
               "chomp solve -n 250 -o old.chomp --resume > /dev/null");
    assert_run(0, "", "cmp old.chomp \"$ROOT/tests/fixtures/v1-4x24.chomp\"");
}

/* Where the sealed summary of a four-row table starts. */
static size_t summary_offset(const buffer *content, uint32_t n)
{
    return content->size - TRAILER_BYTES - (8 * (size_t)n + CHECKSUM_BYTES) -
           (n * layer_log_bytes(4) + CHECKSUM_BYTES);
}

TEST(the_summary_is_read_without_the_positions)
{
    write_table("kept.chomp", 30, TABLE_CREATE);
    buffer kept = read_file("kept.chomp");
    kept.bytes[summary_offset(&kept, 30) - 1] ^= 1; /* in the last layer */
    write_hurt(&kept, kept.size);
    assert_same_output("chomp layers hurt.chomp --format csv", "chomp layers -n 30 --format csv");
    assert_run(2, "positions of layer 30", "chomp stats d hurt.chomp");
    buffer_clear(&kept);
}

TEST(a_summary_of_other_layers_is_not_believed)
{
    write_table("20.chomp", 20, TABLE_CREATE);
    write_table("30.chomp", 30, TABLE_CREATE);
    buffer shorter = read_file("20.chomp"), longer = read_file("30.chomp");
    uint8_t *own = longer.bytes + summary_offset(&longer, 30);
    const size_t size = 30 * layer_log_bytes(4) + CHECKSUM_BYTES;

    own[29 * layer_log_bytes(4)]++; /* a wrong count under a right checksum */
    table_seal(own, size);
    write_hurt(&longer, longer.size);
    assert_run(1, "", "chomp verify hurt.chomp --format csv > found.csv");
    assert_run(0, "the summary of layer 30 is not", "cat found.csv");

    memset(own, 0xff, size); /* numbers that no layer has */
    table_seal(own, size);
    write_hurt(&longer, longer.size);
    assert_run(2, "damaged in its summary", "chomp layers hurt.chomp");

    const size_t stale = 20 * layer_log_bytes(4) + CHECKSUM_BYTES;
    memcpy(own + size - stale, shorter.bytes + summary_offset(&shorter, 20), stale);
    write_hurt(&longer, longer.size);
    assert_run(2, "damaged in its summary", "chomp layers hurt.chomp");
    assert_run(0, "", "chomp solve -n 30 -o hurt.chomp --resume && cmp hurt.chomp 30.chomp");
    buffer_clear(&shorter);
    buffer_clear(&longer);
}

TEST(random_blocks_make_the_round_trip)
{
    gsl_rng *rng = seeded(1);
    static block_column columns[MAX_ROWS];
    for (int trial = 0; trial < repetitions(200); trial++) {
        position p = {2 + (uint32_t)gsl_rng_uniform_int(rng, 6),
                      {MAX_LENGTH >> gsl_rng_uniform_int(rng, 18)}};
        const position first = p;
        const size_t most = 1 + gsl_rng_uniform_int(rng, BLOCK_POSITIONS);
        chunk_buffer block = {0};
        do {
            assert_ok(chunk_buffer_push(&block, p.rows, p.length, &problem));
            const uint32_t r = 1 + (uint32_t)gsl_rng_uniform_int(rng, p.rows - 1);
            p.length[r] += (uint32_t)gsl_rng_uniform_int(
                rng, (p.length[r - 1] - p.length[r]) / (r == 1 ? 99 : 1) + 1);
        } while (block.view.count < most && rules_next_position(&p, 1));
        buffer bytes = {0};
        chunk decoded;
        assert_ok(block_encode(&block.view, &bytes, &problem) &&
                  buffer_room(&bytes, READ_SLACK, &problem));
        assert_true(
            block_decode(bytes.bytes, bytes.size, &first, block.view.count, columns, &decoded));
        for (uint32_t r = 0; r < p.rows; r++)
            assert_memory_equal(decoded.length[r], block.view.length[r],
                                decoded.count * sizeof(uint32_t));
        assert_false(
            block_decode(bytes.bytes, bytes.size - 1, &first, block.view.count, columns, &decoded));
        buffer_clear(&bytes);
        chunk_buffer_clear(&block);
    }
}

static void assert_resumes_to(const buffer *whole)
{
    assert_refused(reads_whole("hurt.chomp"), "--resume");
    assert_int_equal(problem.kind, ERROR_DAMAGED);
    write_table("hurt.chomp", 6, TABLE_RESUME);
    assert_file_is("hurt.chomp", whole);
}

TEST(every_flipped_or_cut_byte_is_reported_and_resumed)
{
    write_table("whole.chomp", 6, TABLE_CREATE);
    buffer whole = read_file("whole.chomp");
    for (size_t at = 0; at < whole.size; at++) {
        whole.bytes[at] ^= (uint8_t)(1U << at % 8);
        write_hurt(&whole, whole.size);
        whole.bytes[at] ^= (uint8_t)(1U << at % 8);
        assert_resumes_to(&whole);
        write_hurt(&whole, at);
        assert_resumes_to(&whole);
    }
    whole.bytes[8] = TABLE_VERSION + 1;
    table_seal(whole.bytes, HEADER_BYTES);
    write_file("newer.chomp", whole.bytes, whole.size);
    assert_run(2, "newer chomp", "chomp verify newer.chomp");
    assert_run(2, "newer chomp", "chomp solve -n 6 -o newer.chomp --resume");
    buffer_clear(&whole);
}

TEST(a_damaged_header_is_a_finding_and_its_advice_works)
{
    assert_run(0, "", "chomp solve -k 5 -n 9 -o five.chomp");
    buffer five = read_file("five.chomp");
    for (size_t at = HEADER_BYTES; at-- > 0;) {
        five.bytes[at] ^= 0xff;
        write_hurt(&five, five.size);
        assert_run(1, "header; `chomp solve -k 5 -n N -o FILE --resume`",
                   "chomp verify hurt.chomp");
    }
    assert_run(2, "give -k 5", "chomp solve -n 9 -o hurt.chomp --resume");
    assert_run(0, "keeping 9 layers",
               "chomp solve -k 5 -n 9 -o hurt.chomp --resume && cmp hurt.chomp five.chomp");
    memcpy(five.bytes, TABLE_MAGIC, MAGIC_BYTES);
    five.bytes[HEADER_BYTES] ^= 0xff;
    write_hurt(&five, five.size);
    assert_run(1, "--force", "chomp verify hurt.chomp");
    assert_run(2, "--force", "chomp solve -k 5 -n 9 -o hurt.chomp --resume");
    assert_run(0, "", "chomp solve -k 5 -n 9 -o hurt.chomp --force && cmp hurt.chomp five.chomp");
    buffer_clear(&five);
}

TEST(a_killed_run_resumes_to_the_same_bytes)
{
    assert_run(0, "", "chomp solve -n 250 -o once.chomp > once.csv");
    for (int round = 0; round < 12; round++) {
        int ends[2];
        assert_int_equal(pipe(ends), 0);
        const pid_t child = fork();
        if (child == 0) {
            dup2(ends[1], STDOUT_FILENO);
            dup2(ends[1], STDERR_FILENO);
            execlp("chomp", "chomp", "solve", "-n", "250", "-o", "killed.chomp", "--resume",
                   (char *)NULL);
            _exit(127);
        }
        close(ends[1]);
        char c;
        for (int lines = 0; lines < 20 * round && read(ends[0], &c, 1) == 1;)
            lines += c == '\n';
        kill(child, round % 2 ? SIGKILL : SIGINT);
        close(ends[0]);
        waitpid(child, NULL, 0);
    }
    assert_run(0, "",
               "chomp solve -n 250 -o killed.chomp --resume | cmp - once.csv && cmp once.chomp "
               "killed.chomp");
}

TEST(a_full_disk_loses_nothing)
{
    assert_run(2, "--resume continues",
               "ulimit -f 100; chomp solve -n 250 -o full.chomp > /dev/null");
    assert_run(2, "unfinished or truncated", "chomp gaps full.chomp");
    assert_run(
        0, "",
        "chomp solve -n 250 -o full.chomp --resume > /dev/null && cmp once.chomp full.chomp");
    assert_run(0, "",
               "chomp solve -n 40 -o short.chomp > /dev/null && cp short.chomp before.chomp");
    assert_run(2, "cannot write",
               "ulimit -f 100; chomp solve -n 250 -o short.chomp --resume > /dev/null");
    assert_run(0, "", "cmp short.chomp before.chomp");
    assert_run(
        0, "keeping 40 layers",
        "chomp solve -n 250 -o short.chomp --resume > /dev/null && cmp once.chomp short.chomp");
}

TEST(nothing_is_overwritten_unasked)
{
    assert_run(2, "--force", "chomp solve -n 9 -o once.chomp");
    assert_run(2, "give -k 4", "chomp solve -n 9 -k 3 -o once.chomp --resume");
    assert_run(2, "is a table", "chomp gaps -n 99 -o once.chomp");
    assert_run(0, "", "chomp solve -n 9 -o once.chomp --resume && cmp once.chomp full.chomp");
    assert_run(2, "not a chomp table", "echo notes > notes && chomp solve -n 9 -o notes --resume");
    assert_run(0, "notes", "cat notes");
    table_writer writer;
    assert_ok(table_writer_open(&writer, "once.chomp", 4, 9, TABLE_RESUME, &problem));
    assert_run(2, "another process", "chomp solve -n 9 -o once.chomp --force");
    assert_ok(table_writer_close(&writer, true, &problem));
    assert_run(0, "",
               "cmp once.chomp full.chomp && chomp solve -n 6 -o once.chomp --force && cmp "
               "once.chomp whole.chomp");
}

TEST(every_command_reads_a_table_as_it_would_the_solver)
{
    static const char *const commands[] = {"positions", "limits",  "limits --pooled", "chisq",
                                           "autocorr",  "periods", "stats d/a",       "claims"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_same_output(text_format("chomp %s full.chomp -n 120 --format csv", commands[i]).text,
                           text_format("chomp %s -n 120 --format csv", commands[i]).text);
    assert_same_output("cat full.chomp | chomp gaps -", "chomp gaps -n 250");
}

TEST(a_block_of_anything_but_sorted_positions_is_refused)
{
    static const uint32_t seconds[][4] = {
        {9, 5, 3, 2}, {9, 5, 3, 1}, {9, 5, 2, 2}, {9, 5, 3, 4}, {9, 10, 0, 0}};
    static block_column columns[4];
    const position first = {4, {9, 5, 3, 1}};
    for (size_t i = 0; i < COUNT_OF(seconds); i++) {
        chunk_buffer block = {0};
        buffer bytes = {0};
        chunk decoded;
        assert_ok(chunk_buffer_push(&block, 4, first.length, &problem) &&
                  chunk_buffer_push(&block, 4, seconds[i], &problem) &&
                  block_encode(&block.view, &bytes, &problem));
        assert_int_equal(block_decode(bytes.bytes, bytes.size, &first, 2, columns, &decoded),
                         i == 0);
        buffer_clear(&bytes);
        chunk_buffer_clear(&block);
    }
}

RUN_TESTS(T(a_block_of_anything_but_sorted_positions_is_refused),
          T(the_fixture_of_version_1_opens_whole), T(the_fixture_of_version_2_opens_whole),
          T(a_table_of_version_1_extends_and_gains_its_summary),
          T(the_summary_is_read_without_the_positions),
          T(a_summary_of_other_layers_is_not_believed), T(random_blocks_make_the_round_trip),
          T(every_flipped_or_cut_byte_is_reported_and_resumed),
          T(a_damaged_header_is_a_finding_and_its_advice_works),
          T(a_killed_run_resumes_to_the_same_bytes), T(a_full_disk_loses_nothing),
          T(nothing_is_overwritten_unasked), T(every_command_reads_a_table_as_it_would_the_solver))
