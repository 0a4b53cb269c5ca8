//! How much memory the process may use.

use std::path::Path;

/// Taken as available where the system does not say.
const ASSUMED: u64 = 4 << 30;

/// Half of the memory available to the process, in bytes.
///
/// On Linux that is the least of the free memory, the room left in each enclosing control group,
/// and the limits of `ulimit -v` and `-d`. Elsewhere 4 GiB are taken as available.
pub fn default_memory_limit() -> u64 {
    available(Path::new("/")).unwrap_or(ASSUMED) / 2
}

fn available(root: &Path) -> Option<u64> {
    let read = |path: &str| std::fs::read_to_string(root.join(path)).unwrap_or_default();
    let limits = read("proc/self/limits");
    let free = number_after(&read("proc/meminfo"), "MemAvailable:").map(|kibibytes| kibibytes << 10);
    let mut caps =
        vec![free, number_after(&limits, "Max address space"), number_after(&limits, "Max data size")];
    for line in read("proc/self/cgroup").lines() {
        let (mount, [limit, used, cached], group) = match Vec::from_iter(line.splitn(3, ':'))[..] {
            [_, "", group] => ("", ["memory.max", "memory.current", "inactive_file "], group),
            [_, "memory", group] => {
                ("memory/", ["memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file "], group)
            }
            _ => continue,
        };
        for group in Path::new(group).ancestors() {
            let number = |file, key| {
                number_after(&read(&format!("sys/fs/cgroup/{mount}{}/{file}", group.display())), key)
            };
            let held =
                number(used, "").unwrap_or(0).saturating_sub(number("memory.stat", cached).unwrap_or(0));
            caps.push(number(limit, "").map(|limit| limit.saturating_sub(held)));
        }
    }
    caps.into_iter().flatten().min()
}

fn number_after(text: &str, key: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::available;

    #[test]
    fn the_tightest_cap_holds() {
        let root = tempfile::tempdir().unwrap();
        let with = |path: &str, text: &str| {
            let path = root.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
            available(root.path())
        };
        assert_eq!(with("proc/self/cgroup", "4:memory:/old\n0::/a/b\n"), None);
        assert_eq!(with("proc/meminfo", "MemTotal: 99 kB\nMemAvailable:   10 kB\n"), Some(10240));
        assert_eq!(with("sys/fs/cgroup/a/b/memory.max", "max\n"), Some(10240));
        assert_eq!(with("sys/fs/cgroup/a/memory.max", "9000\n"), Some(9000));
        assert_eq!(with("sys/fs/cgroup/a/memory.current", "3000\n"), Some(6000));
        assert_eq!(with("sys/fs/cgroup/a/memory.stat", "anon 5\ninactive_file 1000\n"), Some(7000));
        assert_eq!(with("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n"), Some(5000));
        assert_eq!(with("proc/self/limits", "Max address space   4000   unlimited   bytes\n"), Some(4000));
    }
}
