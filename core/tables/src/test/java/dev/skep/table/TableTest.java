package dev.skep.table;

import static dev.skep.table.TestTables.row;
import static dev.skep.table.TestTables.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class TableTest {

  private final Table peak = table("site:string,level:bigint", row("a", 4), row("", null));

  @Test
  void givesValuesByColumnName() {
    assertThat(peak.column("LEVEL")).containsExactly(4L, null);
    assertThat(peak.value(0, "site")).isEqualTo("a");
    assertThat(peak.select("level", "site").rows().get(0)).containsExactly(4L, "a");
  }

  @Test
  void printsAsATable() {
    assertThat(peak).hasToString("site | level\na    | 4\n\"\"   | NULL");
  }

  @Test
  void refusesUnknownAndAmbiguousNamesAndRaggedRows() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> peak.column("levl"))
        .withMessage("There is no column 'levl' (did you mean 'level'?)");
    assertThatIllegalArgumentException().isThrownBy(() -> table("a:int,a:int").column("a"));
    assertThatIllegalArgumentException().isThrownBy(() -> table("a:int", row(1, 2)));
  }
}
