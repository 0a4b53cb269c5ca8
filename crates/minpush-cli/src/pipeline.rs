//! Works through a stream of jobs on several threads, and hands over the results in order.
//!
//! The calling thread reads, workers take the jobs, and one more keeps time. A worker takes as
//! many jobs as last about [`BATCH_TIME`], so that tiny ones do not pay for a lock each. At every
//! tick the jobs that still wait in a batch go back to the queue, and its finished ones are handed
//! over, so one slow job holds up neither the other workers nor the results before it.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

const TICK: Duration = Duration::from_millis(10);
const BATCH_TIME: Duration = Duration::from_micros(400);
const MAX_BATCH: usize = 128;
/// Reading stops at this many waiting jobs, and goes on at half as many.
const READ_AHEAD: usize = 1024;
/// A worker naps this long before it asks to be woken for a single job.
const NAP: Duration = Duration::from_millis(1);

pub trait Stages: Sync {
    type Job: Send;
    type Done: Send;

    /// About how many bytes the job and its result hold.
    fn weigh(&self, job: &Self::Job) -> u64;
    /// Whether the job takes less time than handing it to another thread.
    fn is_trivial(&self, job: &Self::Job) -> bool;
    fn work(&self, job: Self::Job) -> Self::Done;
    /// Called in the order of the jobs, on any thread.
    fn deliver(&self, done: impl Iterator<Item = Self::Done>);
    /// Called often, and whenever the work runs dry.
    fn tick(&self);
    /// Whether to start no more jobs.
    fn is_stopped(&self) -> bool;
}

/// Runs all the jobs. Those read and not yet delivered weigh about `window` bytes at most.
pub fn run<S: Stages>(
    stages: &S,
    jobs: impl Iterator<Item = S::Job> + Send,
    threads: usize,
    window: u64,
) -> io::Result<()> {
    let pipeline = &Pipeline {
        stages,
        threads,
        window,
        queue: Mutex::new(Queue {
            jobs: VecDeque::new(),
            read: 0,
            held: 0,
            busy: 0,
            sleepers: 0,
            ended: false,
        }),
        has_jobs: Condvar::new(),
        has_room: Condvar::new(),
        batches: Vec::from_iter(
            (0..threads).map(|_| Mutex::new(Batch { jobs: VecDeque::new(), done: Vec::new() })),
        ),
        results: Mutex::new((0, VecDeque::new())),
    };
    let (running, all_done) = mpsc::channel::<()>();
    let keep_time = move || {
        while all_done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            pipeline.take_back();
            stages.tick();
        }
    };
    thread::scope(|scope| {
        let running = running;
        thread::Builder::new().spawn_scoped(scope, keep_time)?;
        if threads == 1 {
            for job in jobs.take_while(|_| !stages.is_stopped()) {
                stages.deliver(std::iter::once(stages.work(job)));
            }
            return Ok(());
        }
        pipeline.read(jobs, |index| {
            let running = running.clone();
            let worker = thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, move || {
                pipeline.work(&pipeline.batches[index]);
                drop(running);
            });
            // One worker is enough.
            if index == 0 { worker.map(drop) } else { Ok(()) }
        })
    })?;
    pipeline.fill_gaps();
    Ok(())
}

/// A job or a result, with its place in the order and its weight.
struct Numbered<T> {
    index: u64,
    weight: u64,
    value: T,
}

struct Queue<J> {
    jobs: VecDeque<Numbered<J>>,
    read: u64,
    /// The weight of all that is read and not delivered.
    held: u64,
    /// The workers that have a batch.
    busy: usize,
    sleepers: usize,
    ended: bool,
}

struct Batch<S: Stages> {
    jobs: VecDeque<Numbered<S::Job>>,
    done: Vec<Numbered<S::Done>>,
}

/// The index of the first result not yet delivered, and the results from there on.
type Results<D> = (u64, VecDeque<Option<Numbered<D>>>);

struct Pipeline<'a, S: Stages> {
    stages: &'a S,
    threads: usize,
    window: u64,
    queue: Mutex<Queue<S::Job>>,
    has_jobs: Condvar,
    has_room: Condvar,
    batches: Vec<Mutex<Batch<S>>>,
    results: Mutex<Results<S::Done>>,
}

impl<S: Stages> Pipeline<'_, S> {
    fn read(
        &self,
        jobs: impl Iterator<Item = S::Job>,
        start_worker: impl Fn(usize) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut is_idle = true;
        for value in jobs.take_while(|_| !self.stages.is_stopped()) {
            if self.stages.is_trivial(&value) && (is_idle || self.queue.lock().held == 0) {
                is_idle = true;
                self.stages.deliver(std::iter::once(self.stages.work(value)));
                continue;
            }
            is_idle = false;
            let weight = self.stages.weigh(&value).max(1);
            let mut queue = self.queue.lock();
            let index = queue.read as usize;
            queue.jobs.push_back(Numbered { index: index as u64, weight, value });
            queue.read += 1;
            queue.held += weight;
            if queue.sleepers > 0 || queue.jobs.len() == MAX_BATCH {
                self.has_jobs.notify_one();
            }
            if index < self.threads {
                start_worker(index)?;
            }
            let is_full = |queue: &Queue<_>| {
                queue.jobs.len() >= READ_AHEAD
                    || queue.held > self.window && queue.jobs.len() + queue.busy > 0 && queue.read > 1
            };
            while is_full(&queue) && !self.stages.is_stopped() {
                self.has_room.wait_for(&mut queue, TICK);
            }
        }
        self.queue.lock().ended = true;
        self.has_jobs.notify_all();
        Ok(())
    }

    fn work(&self, batch: &Mutex<Batch<S>>) {
        let mut size = 1;
        while self.take(batch, size) {
            let (started, mut count) = (Instant::now(), 0);
            let mut next = batch.lock().jobs.pop_front();
            while let Some(Numbered { index, weight, value }) = next {
                let value = self.stages.work(value);
                let mut batch = batch.lock();
                batch.done.push(Numbered { index, weight, value });
                next = if self.stages.is_stopped() { None } else { batch.jobs.pop_front() };
                count += 1;
            }
            let fitting = BATCH_TIME.as_nanos() * count / started.elapsed().as_nanos().max(1);
            size = (fitting as usize).clamp(1, MAX_BATCH.min(2 * size));
            let done = std::mem::take(&mut batch.lock().done);
            self.deliver(done, 1);
        }
    }

    /// Fills the batch, unless the work is over.
    fn take(&self, batch: &Mutex<Batch<S>>, size: usize) -> bool {
        let mut queue = self.queue.lock();
        let mut napped = false;
        while queue.jobs.is_empty() && !(queue.ended && queue.busy == 0) && !self.stages.is_stopped() {
            if napped {
                parking_lot::MutexGuard::unlocked(&mut queue, || self.stages.tick());
            }
            if queue.jobs.is_empty() && !(queue.ended && queue.busy == 0) {
                queue.sleepers += usize::from(napped);
                self.has_jobs.wait_for(&mut queue, if napped { 5 * TICK } else { NAP });
                queue.sleepers -= usize::from(napped);
            }
            napped = true;
        }
        if queue.jobs.is_empty() || self.stages.is_stopped() {
            self.has_jobs.notify_all();
            return false;
        }
        let count = size.min(queue.jobs.len());
        batch.lock().jobs.extend(queue.jobs.drain(..count));
        queue.busy += 1;
        if queue.jobs.len() <= READ_AHEAD / 2 {
            self.has_room.notify_one();
        }
        true
    }

    /// Files results, and delivers those that are due. `finished` batches end with them.
    fn deliver(&self, done: Vec<Numbered<S::Done>>, finished: usize) {
        let mut freed = 0;
        {
            let (first, waiting) = &mut *self.results.lock();
            for result in done {
                let slot = (result.index - *first) as usize;
                if waiting.len() <= slot {
                    waiting.resize_with(slot + 1, || None);
                }
                waiting[slot] = Some(result);
            }
            let due = waiting.iter().take_while(|slot| slot.is_some()).count();
            *first += due as u64;
            self.stages.deliver(waiting.drain(..due).flatten().map(|result| {
                freed += result.weight;
                result.value
            }));
        }
        let mut queue = self.queue.lock();
        queue.held -= freed;
        queue.busy -= finished;
    }

    /// After a stop, results may wait behind jobs that were never started. Those now end at once.
    fn fill_gaps(&self) {
        self.take_back();
        let mut left = Vec::from(std::mem::take(&mut self.queue.lock().jobs));
        left.sort_by_key(|job| job.index);
        for Numbered { index, weight, value } in left {
            if self.results.lock().1.is_empty() {
                break;
            }
            self.deliver(vec![Numbered { index, weight, value: self.stages.work(value) }], 0);
        }
    }

    fn take_back(&self) {
        for batch in &self.batches {
            let mut queue = self.queue.lock();
            let mut batch = batch.lock();
            if !batch.jobs.is_empty() {
                batch.jobs.drain(..).rev().for_each(|job| queue.jobs.push_front(job));
                self.has_jobs.notify_all();
            }
            let done = std::mem::take(&mut batch.done);
            drop((batch, queue));
            if !done.is_empty() {
                self.deliver(done, 0);
            }
        }
    }
}
