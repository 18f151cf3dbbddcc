package dev.skep.script.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.klarna.hiverunner.sql.cli.CommandShellEmulator;
import com.klarna.hiverunner.sql.cli.beeline.BeelineEmulator;
import com.klarna.hiverunner.sql.cli.hive.HiveCliEmulator;
import com.klarna.hiverunner.sql.cli.hive.PreV200HiveCliEmulator;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import org.junit.jupiter.api.Test;

public class EmulatorsTest {

  /** A user's own emulator. */
  public static final class House implements CommandShellEmulator {
    @Override
    public String getName() {
      return "HOUSE";
    }
  }

  @Test
  void findsBuiltInAndPluggedInEmulatorsInAnyCase() {
    assertThat(Emulators.named(" bEeLiNe ")).isSameAs(BeelineEmulator.INSTANCE);
    assertThat(Emulators.named("house")).isInstanceOf(House.class);
  }

  @Test
  void anUnknownNameListsTheKnownOnes() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Emulators.named("bline"))
        .withMessage(
            "commandShellEmulator is 'bline', but no emulator has that name. Use one of HIVE_CLI,"
                + " BEELINE, HIVE_CLI_PRE_V200, HOUSE.");
  }

  @Test
  void onlyTheOldCliFailsOnACommentBeforeALoneSet() {
    Script set = Script.of("SQL", "-- why\nSET a=1");
    assertThat(HiveCliEmulator.INSTANCE.splitSingle(set))
        .map(Statement::text)
        .containsExactly("SET a=1");
    assertThat(PreV200HiveCliEmulator.INSTANCE.split(set)).hasSize(1);
    assertThat(PreV200HiveCliEmulator.INSTANCE.splitSingle(Script.of("SQL", "-- why\nSELECT 1")))
        .hasSize(1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PreV200HiveCliEmulator.INSTANCE.splitSingle(set))
        .withMessageStartingWith("SQL:2: Before Hive 2");
  }
}
