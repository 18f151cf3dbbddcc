package dev.skep.coverage.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.coverage.report.CoverageRecorder.Fact;
import dev.skep.coverage.rules.Goal;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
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
    CoverageRecorder recorder = run.recorder();
    recorder.add(Fact.HIVE, "", "Hive 9.9");
    recorder.add(Fact.TEXT, NAME, TEXT);
    recorder.add(NAME, Finding.ofStatement(new TextRange(45, 53), 0));
    List.of(findings).forEach(finding -> recorder.add(NAME, finding));
    recorder.flush();
    return run;
  }

  @Test
  void writesEachFormatAndKeepsTextAsText() throws Exception {
    runWith(CoverageRun.begin(folder), FIRST, CONDITION).report(List.of());

    assertThat(folder.resolve("lcov.info"))
        .hasContent(
            "TN:skep_on_Hive_9_9\nSF:"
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
        .doesNotContain("<script>", "<b ", "\u0007");
    assertThat(folder.resolve("sonar-coverage.xml"))
        .content(UTF_8)
        .endsWith(
            """
            <coverage version="1">
              <file path="&lt;b a=&quot;&amp;&quot;&gt;%s.hql">
                <lineToCover lineNumber="2" covered="true"/>
                <lineToCover lineNumber="3" covered="true" branchesToCover="1" coveredBranches="0"/>
                <lineToCover lineNumber="4" covered="false"/>
              </file>
            </coverage>
            """);
    assertThat(List.of("index.html", "coverage.xml", "sonar-coverage.xml"))
        .allSatisfy(name -> assertThat(folder.resolve(name)).content(UTF_8).contains("Hive 9.9"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"index.html", "coverage.xml", "sonar-coverage.xml", "lcov.info"})
  void replacesItsOwnFilesAndNoOthers(String name) throws IOException {
    CoverageRun run = runWith(CoverageRun.begin(folder), FIRST);
    run.report(List.of());
    run.report(List.of());
    Path own = Files.writeString(folder.resolve(name), "TN:\nSF:a.js\n<title>SQL coverage</title>");

    assertThatThrownBy(() -> run.report(List.of()))
        .hasMessageContaining("did not write its " + name);
    assertThatThrownBy(() -> CoverageRun.begin(folder)).hasMessageContaining(name);
    assertThat(own).content().startsWith("TN:\nSF:a.js");
  }

  @Test
  void pathsForCiServersStartAtTheRepositorysRoot() throws IOException {
    Files.createDirectories(folder.resolve(".git"));
    Files.writeString(Files.createDirectories(folder.resolve("etl/day")).resolve("a.hql"), TEXT);

    CoverageRun.begin(folder).report(List.of(folder.resolve("etl")));

    assertThat(folder.resolve("coverage.xml"))
        .content(UTF_8)
        .contains("filename=\"etl/day/a.hql\"", "<source>" + folder.toRealPath() + "</source>");
  }

  @Test
  void addsUpTheJvmsOfOneRunAndKeepsRunsInOneFolderApart() {
    CoverageRun run = runWith(CoverageRun.begin(folder), FIRST, CONDITION.with(2, null));
    assertThat(runWith(run, CONDITION).report(List.of()).total()).hasToString("2/3");

    assertThat(runWith(CoverageRun.begin(folder), FIRST, CONDITION).report(List.of()).total())
        .hasToString("1/3");
    assertThat(run.report(List.of()).total()).hasToString("2/3");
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
