package dev.skep.yaml.internal.format;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.klarna.hiverunner.HiveShell;
import dev.skep.yaml.internal.run.TestRun;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Tests that were written for the first release still open, and mean the same. */
class ReleasedFormatTest {

  @TestFactory
  Stream<DynamicTest> eachStoredTestMeetsItsExpectations() {
    return TestReader.read(Path.of("src/test/resources/released/format.skep.yaml"), named -> {})
        .stream()
        .map(
            test ->
                dynamicTest(test.name(), () -> TestRun.run(test, HiveShell.builder(), List.of())));
  }
}
