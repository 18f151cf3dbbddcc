package dev.skep.cli.init.rows;

import dev.skep.cli.init.model.Slot;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row of a table. Its values are the {@link PlainValues} for its number, apart from those that
 * were chosen for a reason.
 */
record MadeUpRow(String table, int number, Map<Slot, @Nullable String> chosen) {

  MadeUpRow with(Slot slot, @Nullable String value) {
    Map<Slot, @Nullable String> more = new HashMap<>(chosen);
    more.put(slot, value);
    return new MadeUpRow(table, number, more);
  }

  MadeUpRow withPlain(Slot slot) {
    Map<Slot, @Nullable String> fewer = new HashMap<>(chosen);
    fewer.remove(slot);
    return new MadeUpRow(table, number, fewer);
  }
}
