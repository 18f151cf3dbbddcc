package dev.skep.script.internal;

import com.klarna.hiverunner.sql.cli.CommandShellEmulator;
import com.klarna.hiverunner.sql.cli.beeline.BeelineEmulator;
import com.klarna.hiverunner.sql.cli.hive.HiveCliEmulator;
import com.klarna.hiverunner.sql.cli.hive.PreV200HiveCliEmulator;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/** The built-in emulators, and those that {@link ServiceLoader} finds. */
public final class Emulators {
  private Emulators() {}

  /**
   * Returns the emulator of this name, in any letter case.
   *
   * @throws IllegalArgumentException if there is none; the message lists the known names
   */
  public static CommandShellEmulator named(String name) {
    List<CommandShellEmulator> known =
        new ArrayList<>(
            List.of(
                HiveCliEmulator.INSTANCE,
                BeelineEmulator.INSTANCE,
                PreV200HiveCliEmulator.INSTANCE));
    ServiceLoader.load(CommandShellEmulator.class).forEach(known::add);
    for (CommandShellEmulator emulator : known) {
      if (emulator.getName().equalsIgnoreCase(name.strip())) {
        return emulator;
      }
    }
    List<String> names = known.stream().map(CommandShellEmulator::getName).toList();
    throw new IllegalArgumentException(
        "commandShellEmulator is '%s', but no emulator has that name. Use one of %s."
            .formatted(name, String.join(", ", names)));
  }
}
