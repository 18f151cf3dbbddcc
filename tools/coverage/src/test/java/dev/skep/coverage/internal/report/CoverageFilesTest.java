package dev.skep.coverage.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.script.Script;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.text.TextRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class CoverageFilesTest {
  private static final String NAME = "<b a=\"&\">%s.hql";
  private static final String TEXT =
      "-- note\nSELECT '</td><script>\u0007'\nWHERE a < 1;\nSELECT 2;\n";
  private static final Finding FIRST = Finding.ofStatement(new TextRange(8, 43), 1);
  private static final Finding CONDITION =
      new Finding(new TextRange(38, 43), Goal.TRUE, 1, "makes <script> true", 0, null);

  @TempDir Path folder;

  private CoverageRun runWith(CoverageRun run, Finding... findings) {
    CoverageRecorder recorder = run.join();
    recorder.addScript(NAME, TEXT, () -> List.of(Finding.ofStatement(new TextRange(45, 53), 0)));
    List.of(findings).forEach(finding -> recorder.add(NAME, finding));
    recorder.flush();
    return run;
  }

  @Test
  void writesEachFormatAndKeepsTextAsText() throws Exception {
    runWith(CoverageRun.begin(folder), FIRST, CONDITION).report(List.of());

    assertThat(folder.resolve("lcov.info"))
        .hasContent(
            "TN:\nSF:"
                + NAME
                + "\nBRDA:3,0,0,0\nBRF:1\nBRH:0\nDA:2,1\nDA:3,1\nDA:4,0\nLF:3\nLH:2\nend_of_record\n");
    Element xml =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("coverage.xml").toFile())
            .getDocumentElement();
    assertThat(((Element) xml.getElementsByTagName("class").item(0)).getAttribute("filename"))
        .isEqualTo(NAME);
    assertThat(xml.getAttribute("line-rate")).isEqualTo("0.6667");
    assertThat(folder.resolve("index.html"))
        .content(UTF_8)
        .contains("WHERE <mark>a &lt; 1</mark>;")
        .doesNotContain("<script", "<b ", "\u0007");
  }

  @Test
  void addsUpTheJvmsOfOneRunAndForgetsEarlierRuns() {
    CoverageRun run = runWith(CoverageRun.begin(folder), FIRST, CONDITION.with(2, null));
    assertThat(runWith(run, CONDITION).report(List.of()).total()).hasToString("2/3");

    assertThat(runWith(CoverageRun.begin(folder), FIRST, CONDITION).report(List.of()).total())
        .hasToString("1/3");
  }

  @Test
  void aCopyInTheBuildFolderIsReportedAsItsSource() throws IOException {
    for (String root : List.of("target/classes", "src/main/resources")) {
      Files.writeString(
          Files.createDirectories(folder.resolve(root + "/etl")).resolve("a.hql"), TEXT);
    }

    assertThat(ScriptFiles.fileOf(Script.read(folder.resolve("target/classes/etl/a.hql"), UTF_8)))
        .contains(folder.resolve("src/main/resources/etl/a.hql").toString());
  }
}
