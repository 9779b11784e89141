#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/util.h"
#include "runtime/machine.h"
#include "unit.h"

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk) {
    (void)info;
    (void)kind;
    (void)walk;
    return remove(path);
}

/* The limits on a machine that has only these files: a path, its text, and so on, then NULL. */
static struct cgroup_limits limits_with(const char *const *files) {
    char root[] = "machine-XXXXXX";
    assert_non_null(mkdtemp(root));
    for (; *files; files += 2) {
        char path[256];
        snprintf(path, sizeof path, "%s/%s", root, files[0]);
        for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
            *slash = '\0';
            mkdir(path, 0700);
            *slash = '/';
        }
        FILE *file = fopen(path, "w");
        assert_non_null(file);
        fputs(files[1], file);
        fclose(file);
    }
    struct cgroup_limits limits = cgroup_limits(root);
    nftw(root, remove_entry, 8, FTW_DEPTH);
    return limits;
}

/* clang-format off */
TEST(version_2_takes_the_tightest_of_nested_groups) {
    struct cgroup_limits limits = limits_with((const char *[]){
        "proc/self/cgroup", "0::/pods/one\n",
        "sys/fs/cgroup/pods/one/cpu.max", "250000 100000\n",
        "sys/fs/cgroup/pods/one/memory.max", "max\n",
        "sys/fs/cgroup/pods/cpu.max", "max 100000\n",
        "sys/fs/cgroup/pods/memory.max", "268435456\n",
        NULL});
    assert_int_equal(limits.cpus, 3);
    assert_int_equal(limits.memory, 256 * MIB);
}

TEST(version_1_in_a_container_that_sees_only_its_own_group) {
    struct cgroup_limits limits = limits_with((const char *[]){
        "proc/self/cgroup", "5:memory:/docker/abc\n4:cpu,cpuacct:/docker/abc\n0::/\n",
        "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n",
        "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n",
        "sys/fs/cgroup/memory/memory.limit_in_bytes", "134217728\n",
        NULL});
    assert_int_equal(limits.cpus, 1);
    assert_int_equal(limits.memory, 128 * MIB);
}

TEST(no_limits) {
    struct cgroup_limits limits = limits_with((const char *[]){
        "proc/self/cgroup", "1:cpu:/\n",
        "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n",
        "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n",
        NULL});
    assert_int_equal(limits.cpus, SIZE_MAX);
    assert_int_equal(limits.memory, SIZE_MAX);
}

TEST(a_looser_group_above_does_not_lift_a_limit) {
    struct cgroup_limits limits = limits_with((const char *[]){
        "proc/self/cgroup", "0::/pods/one\n",
        "sys/fs/cgroup/pods/one/cpu.max", "100000 100000\n",
        "sys/fs/cgroup/pods/one/memory.max", "134217728\n",
        "sys/fs/cgroup/pods/cpu.max", "400000 100000\n",
        "sys/fs/cgroup/pods/memory.max", "268435456\n",
        NULL});
    assert_int_equal(limits.cpus, 1);
    assert_int_equal(limits.memory, 128 * MIB);
}
/* clang-format on */

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_2_takes_the_tightest_of_nested_groups),
        cmocka_unit_test(version_1_in_a_container_that_sees_only_its_own_group),
        cmocka_unit_test(no_limits),
        cmocka_unit_test(a_looser_group_above_does_not_lift_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
