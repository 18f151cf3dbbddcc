package dev.skep.check.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In the scripts of this test, each line that must give a warning ends with the warning's name. */
class RulesTest {
  private static final Pattern EXPECTED = Pattern.compile("-- ([a-z]+(-[a-z]+)+)$");

  @TempDir Path folder;

  @Test
  void warnsOfTheMarkedLinesAndOfNoOthers() throws IOException {
    Repository project = new Repository(folder).with("skep.yaml", "schema: schema.hql");
    List<String> expected = new ArrayList<>();
    for (String name : List.of("comparisons", "dates", "joins", "schema", "stored")) {
      try (InputStream in = getClass().getResourceAsStream("/rules/" + name + ".hql")) {
        List<String> lines = new String(in.readAllBytes(), UTF_8).lines().toList();
        project.with(name + ".hql", String.join("\n", lines));
        for (int i = 0; i < lines.size(); i++) {
          Matcher mark = EXPECTED.matcher(lines.get(i));
          if (mark.find()) {
            expected.add("%s.hql:%d %s".formatted(name, i + 1, mark.group(1)));
          }
        }
      }
    }

    CheckResult result = project.check();

    assertThat(Repository.brief(result)).containsExactlyElementsOf(expected);
    assertThat(result.findings())
        .extracting(Finding::detail)
        .anyMatch(detail -> detail.endsWith("Write 'yyyy-MM-dd HH:mm:ss'."));
  }
}
