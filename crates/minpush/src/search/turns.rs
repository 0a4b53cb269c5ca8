//! A search is an `async` function. It awaits [`Budget::pause`] between steps, and is then set aside if its turn is
//! over. After an error it is dropped.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use crate::Limit;
use crate::budget::Budget;

pub(super) type Job<'a> = Pin<Box<dyn Future<Output = Result<(), Limit>> + 'a>>;

impl Budget<'_> {
    #[inline]
    pub(super) fn pause(&self) -> impl Future<Output = ()> {
        poll_fn(|_| if self.spent() < self.turn_end.get() { Poll::Ready(()) } else { Poll::Pending })
    }

    /// Gives up the rest of this turn.
    pub(super) fn idle(&self) -> impl Future<Output = ()> {
        self.turn_end.set(0);
        self.pause()
    }

    /// Gives a search a turn of this much work. It has a result if it has ended.
    pub(super) fn turn<F: Future + ?Sized>(&self, search: Pin<&mut F>, work: u64) -> Poll<F::Output> {
        self.turn_end.set(self.spent().saturating_add(work));
        search.poll(&mut Context::from_waker(Waker::noop()))
    }

    /// Runs a part of a search, and drops it if it takes more than this much work.
    pub(super) async fn within<T>(&self, mut work: u64, part: impl Future<Output = T>) -> Option<T> {
        let mut part = pin!(part);
        while work > 0 {
            self.pause().await;
            let (start, end) = (self.spent(), self.turn_end.get());
            let result = self.turn(part.as_mut(), work.min(end - start));
            if self.turn_end.get() != 0 {
                self.turn_end.set(end);
            }
            match result {
                Poll::Ready(result) => return Some(result),
                Poll::Pending => work = work.saturating_sub((self.spent() - start).max(1)),
            }
        }
        None
    }
}
