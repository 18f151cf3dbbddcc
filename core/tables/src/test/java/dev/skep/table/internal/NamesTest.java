package dev.skep.table.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class NamesTest {

  @Test
  void suggestsTheNearestNameOrListsThemAll() {
    List<String> known = List.of("id", "amount");

    assertThat(Names.hint("amout", known)).isEqualTo(" (did you mean 'amount'?)");
    assertThat(Names.hint("DI", known)).isEqualTo(" (did you mean 'id'?)");
    assertThat(Names.hint("region", known)).isEqualTo(" (known: id, amount)");
  }

  @Test
  void overlooksCaseAndSeparatorsOnlyWhereThatLeavesOneName() {
    assertThat(Names.indexOf("Order ID", List.of("x", "order_id"))).isEqualTo(1);
    assertThat(Names.indexOf("A_B", List.of("ab", "a_b"))).isEqualTo(1);
    assertThat(Names.indexOf("a b", List.of("ab", "a_b"))).isEqualTo(-1);
  }
}
