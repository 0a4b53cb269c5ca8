//! How much memory the process may use, and how many threads that has room for.

use std::path::Path;

/// glibc's allocator keeps much of what a search frees, which would break the memory limit.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The address space of a thread: its stack, and what the allocator reserves for it.
const THREAD: u64 = (8 + 64) << 20;
/// The threads beside the workers: for signals, for the clock and for a pipe.
const SERVANTS: u64 = 3;

/// Half of the memory available to the process, in bytes.
///
/// On Linux, the room left in each enclosing control group and the limits of `ulimit -v` and `-d` count too.
pub fn default_memory_limit() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    system.available_memory().min(tightest_cap(Path::new("/")).unwrap_or(u64::MAX)) / 2
}

/// As many of these threads as fit in half of the address space, where `ulimit` limits that.
pub fn usable_threads(wanted: usize) -> usize {
    let room = |space: u64| (space / 2 / THREAD).saturating_sub(SERVANTS).max(1) as usize;
    address_space(Path::new("/")).map_or(wanted, room).min(wanted)
}

/// As many of these bytes as the threads leave of the address space.
pub fn usable_bytes(wanted: u64, threads: usize) -> u64 {
    let room = |space: u64| space.saturating_sub((threads as u64 + SERVANTS) * THREAD).max(space / 8);
    address_space(Path::new("/")).map_or(wanted, room).min(wanted)
}

fn read(root: &Path, path: &str) -> String {
    std::fs::read_to_string(root.join(path)).unwrap_or_default()
}

fn address_space(root: &Path) -> Option<u64> {
    let limits = read(root, "proc/self/limits");
    ["Max address space", "Max data size"].into_iter().filter_map(|key| number_after(&limits, key)).min()
}

/// `sysinfo` sees neither `ulimit`, nor `memory.high`, nor a group within a group.
fn tightest_cap(root: &Path) -> Option<u64> {
    let mut caps = vec![address_space(root)];
    for line in read(root, "proc/self/cgroup").lines() {
        let (mount, [limit, used, total], group) = match Vec::from_iter(line.splitn(3, ':'))[..] {
            [_, "", group] => ("", ["memory.max", "memory.current", ""], group),
            [_, "memory", group] => {
                ("memory/", ["memory.limit_in_bytes", "memory.usage_in_bytes", "total_"], group)
            }
            _ => continue,
        };
        for group in Path::new(group).ancestors() {
            let file = |name| read(root, &format!("sys/fs/cgroup/{mount}{}/{name}", group.display()));
            let Some(limit) =
                [limit, "memory.high"].into_iter().filter_map(|name| number_after(&file(name), "")).min()
            else {
                continue;
            };
            // The kernel gives up its caches before it kills anything.
            let stat = file("memory.stat");
            let caches = ["active_file ", "inactive_file ", "slab_reclaimable "];
            let cached = caches.iter().filter_map(|key| number_after(&stat, &format!("{total}{key}"))).sum();
            let held = number_after(&file(used), "").unwrap_or(0).saturating_sub(cached);
            caps.push(Some(limit.saturating_sub(held)));
        }
    }
    caps.into_iter().flatten().min()
}

fn number_after(text: &str, key: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::tightest_cap;

    #[test]
    fn the_tightest_cap_holds() {
        let root = tempfile::tempdir().unwrap();
        let with = |path: &str, text: &str| {
            let path = root.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
            tightest_cap(root.path())
        };
        assert_eq!(with("proc/self/cgroup", "4:memory:/old\n0::/a/b\n"), None);
        assert_eq!(with("sys/fs/cgroup/a/b/memory.max", "max\n"), None);
        assert_eq!(with("sys/fs/cgroup/a/b/memory.high", "10240\n"), Some(10240));
        assert_eq!(with("sys/fs/cgroup/a/memory.max", "9000\n"), Some(9000));
        assert_eq!(with("sys/fs/cgroup/a/memory.current", "3000\n"), Some(6000));
        assert_eq!(with("sys/fs/cgroup/a/memory.stat", "anon 5\ninactive_file 1000\n"), Some(7000));
        let cached = "anon 5\nactive_file 1500\ninactive_file 1000\nslab_reclaimable 400\n";
        assert_eq!(with("sys/fs/cgroup/a/memory.stat", cached), Some(8900));
        assert_eq!(with("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n"), Some(5000));
        assert_eq!(with("sys/fs/cgroup/memory/memory.usage_in_bytes", "5000\n"), Some(0));
        assert_eq!(
            with("sys/fs/cgroup/memory/memory.stat", "active_file 1\ntotal_active_file 4500\n"),
            Some(4500)
        );
        assert_eq!(with("proc/self/limits", "Max address space   4000   unlimited   bytes\n"), Some(4000));
    }
}
