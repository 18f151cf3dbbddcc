package dev.skep.cli.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.skep.cli.options.UsageException;
import dev.skep.cli.report.Outcome.Problem;
import dev.skep.internal.files.ProjectFiles;
import dev.skep.yaml.internal.format.TestFiles;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/** Writes the report that CI servers read, with a suite for each file. */
public final class JUnitXml {
  private static final Pattern NOT_XML =
      Pattern.compile("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

  private final XMLStreamWriter xml;

  private JUnitXml(XMLStreamWriter xml) {
    this.xml = xml;
  }

  /**
   * Empties the report of an earlier run, so that no early exit leaves it for a CI server to find.
   */
  public static void clear(@Nullable Path report) {
    try {
      if (report != null && hasXmlName(report) && Files.isRegularFile(report)) {
        Files.writeString(report, "");
      }
    } catch (IOException e) {
      throw new UsageException("Cannot write the report " + report + ": " + e);
    }
  }

  public static boolean hasXmlName(Path report) {
    return report.toString().toLowerCase(Locale.ROOT).endsWith(".xml");
  }

  public static void write(List<Outcome> outcomes, Path report) {
    try {
      StringWriter text = new StringWriter();
      new JUnitXml(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text))
          .document(outcomes);
      Path folder = report.toAbsolutePath().resolveSibling("");
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.writeString(report, text + "\n");
    } catch (IOException | XMLStreamException e) {
      throw new UsageException("Cannot write the report " + report + ": " + e);
    }
  }

  private void document(List<Outcome> outcomes) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    start(0, "testsuites", "skep");
    totals(outcomes);
    Map<Path, List<Outcome>> byFile =
        outcomes.stream().collect(groupingBy(Outcome::file, LinkedHashMap::new, toList()));
    for (Map.Entry<Path, List<Outcome>> suite : byFile.entrySet()) {
      start(1, "testsuite", TestFiles.nameOf(suite.getKey()));
      totals(suite.getValue());
      String hives = Outcome.hives(suite.getValue());
      hive(2, hives);
      for (Outcome outcome : suite.getValue()) {
        testCase(outcome, hives);
      }
      end(1);
    }
    end(0);
    xml.close();
  }

  private void totals(List<Outcome> outcomes) throws XMLStreamException {
    List<Problem> problems =
        outcomes.stream().map(Outcome::problem).filter(Objects::nonNull).toList();
    long failures = problems.stream().filter(Problem::mismatch).count();
    attribute("tests", outcomes.size());
    attribute("failures", failures);
    long skipped = problems.stream().filter(problem -> !problem.verdict().fails()).count();
    attribute("errors", problems.size() - failures - skipped);
    attribute("skipped", skipped);
    attribute(
        "time",
        Outcome.seconds(
            outcomes.stream().map(Outcome::time).reduce(Duration.ZERO, Duration::plus)));
  }

  private void hive(int depth, String hives) throws XMLStreamException {
    if (!hives.isEmpty()) {
      xml.writeCharacters("\n" + "  ".repeat(depth));
      xml.writeStartElement("properties");
      xml.writeEmptyElement("property");
      attribute("name", "hive");
      attribute("value", hives);
      xml.writeEndElement();
    }
  }

  /** Jenkins splits this at its dots, so tests/sales.skep.yaml becomes tests.sales. */
  private static String className(Path file) {
    Path path = ProjectFiles.shorten(file);
    List<String> names = new ArrayList<>();
    path.forEach(name -> names.add(name.toString()));
    names.add(names.remove(names.size() - 1).replaceFirst("(?i)(?<=.)(\\.skep)?\\.\\w+$", ""));
    return names.stream().map(name -> name.replace('.', '_')).collect(joining("."));
  }

  private void testCase(Outcome outcome, String hivesOfSuite) throws XMLStreamException {
    start(2, "testcase", outcome.name());
    attribute("classname", className(outcome.file()));
    attribute("file", TestFiles.nameOf(outcome.file()));
    attribute("time", Outcome.seconds(outcome.time()));
    if (!outcome.hive().equals(hivesOfSuite)) {
      hive(3, outcome.hive());
    }
    Problem problem = outcome.problem();
    if (problem != null) {
      boolean fails = problem.verdict().fails();
      xml.writeStartElement(!fails ? "skipped" : problem.mismatch() ? "failure" : "error");
      attribute("message", problem.firstLine());
      if (fails) {
        attribute("type", problem.type());
      }
      xml.writeCharacters(legal(problem.text()));
      xml.writeEndElement();
    }
    if (!outcome.output().isEmpty()) {
      xml.writeStartElement("system-out");
      xml.writeCharacters(legal(outcome.output()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private void start(int depth, String element, String name) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeStartElement(element);
    attribute("name", name);
  }

  private void end(int depth) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeEndElement();
  }

  private void attribute(String name, Object value) throws XMLStreamException {
    xml.writeAttribute(name, legal(value.toString()));
  }

  /** XML has no way to write most control characters. */
  private static String legal(String text) {
    return NOT_XML
        .matcher(text)
        .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
  }
}
