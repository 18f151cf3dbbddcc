package dev.skep.jobs;

/** How a {@link ShellJob} ended, and all that it printed. */
public record JobResult(int exitCode, String stdout, String stderr) {}
