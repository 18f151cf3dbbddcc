package dev.skep.check.internal;

import dev.skep.check.internal.UnitFindings.Blocked;
import dev.skep.script.Place;
import dev.skep.yaml.internal.format.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks the findings to show. A statement that several scripts import is reported once. */
final class Report {
  private final Project project;
  private final Set<Finding> findings = new TreeSet<>(Finding.BY_PLACE);
  private final Set<String> compiled = new HashSet<>();
  private final List<Blocked> blocked = new ArrayList<>();

  Report(Project project) {
    this.project = project;
  }

  /**
   * Adds what was found in the files that were asked for.
   *
   * @param isSetUp whether this is the schema, whose errors count even if it was not asked for
   */
  void add(UnitFindings found, Predicate<Path> asked, boolean isSetUp) {
    Predicate<@Nullable Path> shown =
        file -> file == null || (asked.test(file) && !project.ignores(file));
    for (Finding finding : found.findings()) {
      Path file = finding.file();
      boolean failsSchema =
          isSetUp && finding.fails(false) && file != null && !project.ignores(file);
      if (failsSchema || shown.test(file)) {
        findings.add(finding);
      }
    }
    found.compiled().stream()
        .filter(place -> fileOf(place) == null ? !isSetUp : shown.test(fileOf(place)))
        .forEach(place -> compiled.add(key(place)));
    found.blocked().stream().filter(one -> shown.test(fileOf(one.place()))).forEach(blocked::add);
  }

  CheckResult result(List<Path> files) {
    Set<String> excused = new HashSet<>();
    Set<String> explained = new HashSet<>();
    for (Blocked one : blocked) {
      if (!findings.contains(one.cause())
          && explained.add(one.place().script().name() + "\n" + one.cause().place())) {
        findings.add(one.asFinding());
      } else {
        excused.add(key(one.place()));
      }
    }
    List<Path> blockedFiles =
        blocked.stream().flatMap(one -> Stream.ofNullable(fileOf(one.place()))).distinct().toList();
    return new CheckResult(
        files, List.copyOf(findings), compiled.size(), excused.size(), blockedFiles);
  }

  private static @Nullable Path fileOf(Place place) {
    Path file = place.script().file();
    return file == null ? null : file.toAbsolutePath().normalize();
  }

  private static String key(Place place) {
    return place.script().name() + ":" + place.script().firstLine() + ":" + place.offset();
  }
}
