package dev.skep.vary;

import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestPlan;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** Varies each test for which {@code skep.vary} is on. */
public final class VaryProvider implements StatementListener.Provider {
  private final long seedOfThisJvm = ThreadLocalRandom.current().nextInt(1_000_000);

  @Override
  public Optional<StatementListener> listenTo(TestPlan plan) {
    if (!Setting.VARY.isOnIn(plan.settings()::get)) {
      return Optional.empty();
    }
    String seed = Setting.VARY_SEED.in(plan.settings()::get).strip();
    try {
      return Optional.of(new VariedTest(seed.isEmpty() ? seedOfThisJvm : Long.parseLong(seed)));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "%s must be a whole number, not '%s'".formatted(Setting.VARY_SEED, seed), e);
    }
  }
}
