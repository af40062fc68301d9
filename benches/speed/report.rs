//! Measuring, and the rows of the tables.

use std::fmt::Display;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

pub fn row(work: impl Display, figure: impl Display) {
    println!("| {work} | {figure} |");
}

/// In milliseconds.
pub fn timed<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<f64, E> {
    let start = Instant::now();
    work().map(|_| start.elapsed().as_secs_f64() * 1e3)
}

pub fn percentile(times: &[f64], share: f64) -> f64 {
    let mut sorted = times.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(share * sorted.len() as f64) as usize]
}

pub fn spread(times: &[f64]) -> String {
    format!("{:.1} ms, p95 {:.1} ms", percentile(times, 0.5), percentile(times, 0.95))
}

/// What a program took, and printed.
pub struct Run {
    pub wall: Duration,
    pub cpu: Duration,
    /// The most memory that any program has taken so far.
    pub peak_megabytes: i64,
    pub output: String,
}

pub fn run(command: &mut Command) -> Result<Run> {
    let used = || getrusage(UsageWho::RUSAGE_CHILDREN);
    let (before, start) = (used()?, Instant::now());
    let output = command.stdin(Stdio::null()).output()?;
    let (wall, after) = (start.elapsed(), used()?);
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    let cpu = after.user_time() + after.system_time() - before.user_time() - before.system_time();
    let unit = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
    Ok(Run {
        wall,
        cpu: Duration::from_micros(cpu.num_microseconds() as u64),
        peak_megabytes: after.max_rss() / unit,
        output: String::from_utf8(output.stdout)?,
    })
}
