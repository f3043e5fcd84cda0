//! Runs a simulated server's operations on a real database, with faults, and in no simulated time.

use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use tokio::runtime::{Builder, Runtime};

use super::{Store, StoreResult};
use crate::error::ServerError;
use crate::lock;
use crate::random::Random;

/// How badly a simulated database behaves.
#[derive(Clone, Copy, Debug, Default)]
pub struct StoreWeather {
    /// An operation takes up to this long.
    pub longest_lag_ms: u64,
    /// The share of operations that fail before they have done anything. At 100 it is away.
    pub failing_percent: u64,
    /// The share of the others that are committed, but seem to have failed.
    pub unanswered_percent: u64,
}

#[derive(Clone)]
pub(crate) struct Weather {
    pub(crate) now: Arc<Mutex<StoreWeather>>,
    pub(crate) random: Arc<Random>,
}

/// The database's own tasks and timers run here, on the real clock.
pub(crate) fn real_runtime() -> &'static Runtime {
    static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
        let runtime = Builder::new_multi_thread()
            .worker_threads(1)
            .enable_time()
            .build();
        runtime.expect("a runtime can be made")
    });
    &RUNTIME
}

impl Store {
    pub(crate) async fn set_secret(&self, secret: &str) -> StoreResult<()> {
        sqlx::query("UPDATE site SET secret = $1")
            .bind(secret)
            .execute(&self.writers)
            .await?;
        Ok(())
    }

    pub(crate) async fn texts_of(&self, sql: &'static str) -> sqlx::Result<Vec<String>> {
        sqlx::query_scalar(sql).fetch_all(&self.readers).await
    }
}

impl Weather {
    pub(super) async fn run<T: Send>(
        &self,
        operation: impl Future<Output = StoreResult<T>> + Send,
    ) -> StoreResult<T> {
        let weather = *lock(&self.now);
        if weather.longest_lag_ms > 0 {
            let lag = self.random.below(weather.longest_lag_ms);
            tokio::time::sleep(Duration::from_millis(lag)).await;
        }
        if self.random.below(100) < weather.failing_percent {
            return Err(ServerError::Database);
        }
        // The whole simulation stands still meanwhile, so that every run of a seed is the same.
        let finished = std::thread::scope(|scope| {
            let thread = scope.spawn(|| real_runtime().block_on(operation));
            thread.join()
        });
        let result = finished.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        assert!(
            !matches!(result, Err(ServerError::Database)),
            "a statement has failed"
        );
        if self.random.below(100) < weather.unanswered_percent {
            return Err(ServerError::Database);
        }
        result
    }
}
