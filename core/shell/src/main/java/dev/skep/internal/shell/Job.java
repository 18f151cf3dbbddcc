package dev.skep.internal.shell;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A shell script and how to call it.
 *
 * @param standIns for each replaced program or sourced file, the text of a shell script
 * @param project the folder whose shell scripts the job may call, beside those in its own
 * @param jars stand for those installed on the cluster, so each session of the job has them
 */
public record Job(
    Path script,
    List<String> args,
    Map<String, String> env,
    Map<String, String> standIns,
    Path project,
    List<Path> jars) {}
