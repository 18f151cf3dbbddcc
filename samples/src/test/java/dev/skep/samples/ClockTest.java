package dev.skep.samples;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import dev.skep.table.Table;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A frozen clock, for scripts that ask what day it is. */
@ExtendWith(HiveRunnerExtension.class)
class ClockTest {

  @Test
  void yesterdayWasALeapDay(HiveShell shell) {
    shell.setClock(LocalDateTime.of(2024, 3, 1, 6, 30));

    Table result = shell.query("SELECT date_sub(current_date, 1) AS yesterday");

    assertEquals(LocalDate.of(2024, 2, 29), result.value(0, "yesterday"));
  }
}
