#include "common/system/memory.h"
#include "tests/support/support.h"

/* Writes one file of a mock system, with its folders. */
static void put(const char *root, const char *folder, const char *name, const char *text)
{
    const short_text path = text_format("%s/%s", root, folder);
    assert_ok(output_make_folder(path.text, &problem));
    write_text(text_format("%s/%s", path.text, name).text, text);
}

TEST(the_least_limit_above_a_version_2_group_counts)
{
    put("two", "proc/self", "cgroup", "0::/slurm/job:7/step\n");
    put("two", "sys/fs/cgroup/slurm/job:7/step", "memory.max", "max\n");
    put("two", "sys/fs/cgroup/slurm/job:8", "memory.max", "1000\n");
    assert_true(isinf(cgroup_memory("two")));
    put("two", "sys/fs/cgroup/slurm", "memory.max", "8000\n");
    assert_close(cgroup_memory("two"), 8000, 0);
    put("two", "sys/fs/cgroup/slurm/job:7", "memory.max", "9000\n");
    assert_close(cgroup_memory("two"), 8000, 0);
    put("two", "sys/fs/cgroup/slurm/job:7/step", "memory.max", "7000\n");
    assert_close(cgroup_memory("two"), 7000, 0);
}

TEST(version_1_follows_the_memory_controller_alone)
{
    put("one", "proc/self", "cgroup", "4:cpu,memory:/job/step\n3:pids:/other\n0::/other\n");
    put("one", "sys/fs/cgroup/memory/job/step", "memory.limit_in_bytes", "9223372036854771712\n");
    put("one", "sys/fs/cgroup/memory/job", "memory.limit_in_bytes", "6000\n");
    put("one", "sys/fs/cgroup/memory/other", "memory.limit_in_bytes", "1000\n");
    assert_close(cgroup_memory("one"), 6000, 0);
}

TEST(a_container_has_its_limit_at_the_top)
{
    assert_true(isinf(cgroup_memory("box")));
    put("box", "sys/fs/cgroup", "memory.max", "5000\n");
    assert_close(cgroup_memory("box"), 5000, 0);
    put("box", "proc/self", "cgroup", "nonsense\n0::/not/mounted");
    assert_close(cgroup_memory("box"), 5000, 0);
}

TEST(regions_of_any_size_are_zeroed_aligned_and_released_once)
{
    static const size_t sizes[] = {1, 9, 4095, 4096, 5000, 2 << 20, (2 << 20) + 5000};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        const size_t size = sizes[i / 2];
        pages region;
        assert_ok(pages_init(&region, size, &problem));
        assert_int_equal((uintptr_t)region.bytes % CACHE_LINE, 0);
        assert_true(region.bytes[0] == 0 && memcmp(region.bytes, region.bytes + 1, size - 1) == 0);
        pages_release_prefix(&region, size - 1);
        memset(region.bytes + region.released, 0xff, size - region.released);
        pages_release_prefix(&region, size);
        assert_int_equal(region.released, size);
        pages_clear(&region);
    }
}

RUN_TESTS(T(the_least_limit_above_a_version_2_group_counts),
          T(version_1_follows_the_memory_controller_alone), T(a_container_has_its_limit_at_the_top),
          T(regions_of_any_size_are_zeroed_aligned_and_released_once))
