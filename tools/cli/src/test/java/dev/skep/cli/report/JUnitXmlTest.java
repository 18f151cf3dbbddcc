package dev.skep.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;

class JUnitXmlTest {
  @Test
  void eachTestCaseNamesItsHiveIfItsSuiteHasSeveral(@TempDir Path folder) throws Exception {
    Path report = folder.resolve("report.xml");

    JUnitXml.write(
        List.of(passed("a", Outcome.CLUSTER), passed("a", "3.1.3"), passed("b", "4.0.1")), report);

    assertThat(
            XPathFactory.newDefaultInstance()
                .newXPath()
                .evaluate(
                    "concat(//testsuite/properties//@value, '|', //testcase[1]//@value, '|',"
                        + " //testcase[2]//@value, '|', count(//testcase/properties))",
                    new InputSource(report.toUri().toString())))
        .isEqualTo("3.1.3 and a cluster|a cluster|3.1.3|2");
  }

  private static Outcome passed(String file, String hive) {
    return new Outcome(Path.of(file + ".skep.yaml"), "on " + hive, Duration.ZERO, null, "", hive);
  }
}
