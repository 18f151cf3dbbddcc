package dev.skep.coverage.internal.measure;

import dev.skep.coverage.internal.report.CoverageRecorder;
import dev.skep.coverage.internal.report.CoverageRun;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestPlan;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Listens to each test while {@link Setting#COVERAGE} names a folder. */
public final class CoverageProvider implements StatementListener.Provider {
  private final Map<CoverageRun, CoverageRecorder> recorders = new ConcurrentHashMap<>();

  @Override
  public Optional<StatementListener> listenTo(TestPlan plan) {
    if (System.getProperty(Setting.COVERAGE.key()) == null) {
      return Optional.empty();
    }
    CoverageRecorder recorder = recorders.computeIfAbsent(CoverageRun.current(), CoverageRun::join);
    return Optional.of(new CoverageListener(plan, recorder));
  }
}
