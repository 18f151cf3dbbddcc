package dev.skep.check.internal;

import java.nio.file.Path;
import java.util.List;

/**
 * What a check has found.
 *
 * @param files the scripts, jobs and schema files that were asked for
 * @param findings in the order of their places
 * @param compiled how many statements in those files Hive has compiled, with or without an error
 * @param blocked how many it could not compile because of a finding at another statement
 * @param blockedFiles the files that hold such statements
 */
public record CheckResult(
    List<Path> files, List<Finding> findings, int compiled, int blocked, List<Path> blockedFiles) {

  public long count(Finding.Kind kind) {
    return findings.stream().filter(finding -> finding.kind() == kind).count();
  }

  /** Joins the results of several projects. */
  public static CheckResult of(List<CheckResult> parts) {
    return new CheckResult(
        parts.stream().flatMap(part -> part.files.stream()).toList(),
        parts.stream().flatMap(part -> part.findings.stream()).sorted(Finding.BY_PLACE).toList(),
        parts.stream().mapToInt(CheckResult::compiled).sum(),
        parts.stream().mapToInt(CheckResult::blocked).sum(),
        parts.stream().flatMap(part -> part.blockedFiles.stream()).toList());
  }
}
