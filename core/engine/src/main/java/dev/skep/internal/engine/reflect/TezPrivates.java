package dev.skep.internal.engine.reflect;

import static java.util.Objects.requireNonNull;

import dev.skep.hadoop.internal.PrivateField;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.GlobalWorkMapFactory;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.ObjectCache;
import org.apache.hive.org.objenesis.ObjenesisStd;
import org.apache.tez.common.TezClassLoader;
import org.apache.tez.runtime.LogicalIOProcessorRuntimeTask;
import org.apache.tez.runtime.api.InputFrameworkInterface;
import org.apache.tez.runtime.api.OutputFrameworkInterface;
import org.apache.tez.runtime.api.ProcessorFrameworkInterface;
import org.jspecify.annotations.Nullable;

/** What Skep needs in order to run Tez's tasks in a JVM that they share. */
public final class TezPrivates {
  private static final PrivateField<?> OPEN_INPUTS = ofTask("initializedInputs", Map.class);
  private static final PrivateField<?> OPEN_OUTPUTS = ofTask("initializedOutputs", Map.class);
  private static final PrivateField<Boolean> PROCESSOR_CLOSED =
      ofTask("processorClosed", Boolean.class);

  private static final PrivateField<GlobalWorkMapFactory> PLAN_CACHES =
      new PrivateField<>(Utilities.class, "gWorkMap", GlobalWorkMapFactory.class);

  private TezPrivates() {}

  /** Returns one of a task's inputs, which the task's clean-up will no longer close. */
  public static InputFrameworkInterface takeInput(LogicalIOProcessorRuntimeTask task, String name) {
    ((Map<?, ?>) OPEN_INPUTS.get(task)).remove(name);
    return (InputFrameworkInterface) requireNonNull(task.getInputs().get(name));
  }

  /** Returns one of a task's outputs, which the task's clean-up will no longer close. */
  public static OutputFrameworkInterface takeOutput(
      LogicalIOProcessorRuntimeTask task, String name) {
    ((Map<?, ?>) OPEN_OUTPUTS.get(task)).remove(name);
    return (OutputFrameworkInterface) requireNonNull(task.getOutputs().get(name));
  }

  /** Returns a task's processor, which the task's clean-up will no longer close. */
  public static ProcessorFrameworkInterface takeProcessor(LogicalIOProcessorRuntimeTask task) {
    PROCESSOR_CLOSED.set(task, true);
    return (ProcessorFrameworkInterface) task.getProcessor();
  }

  /**
   * Makes a task set up its inputs and outputs on its own thread, and not on a new one for each.
   */
  public static void setUpInline(LogicalIOProcessorRuntimeTask task) {
    ofTask("initializerCompletionService", CompletionService.class)
        .set(task, new ExecutorCompletionService<>(Runnable::run));
  }

  /** Replaces what tells Hive where to cache the plans that it reads. */
  public static void replacePlanCaches(UnaryOperator<GlobalWorkMapFactory> replacement) {
    PLAN_CACHES.set(null, replacement.apply(PLAN_CACHES.get(null)));
  }

  /**
   * Makes the configurations that Tez unpacks find classes through the current thread's loader. Tez
   * gives them all one static loader, from which a test's jar could never be removed.
   */
  public static void findClassesThroughThreads() {
    @SuppressWarnings("unchecked") // The field's declared type.
    Map<ClassLoader, Map<String, WeakReference<Class<?>>>> caches =
        new PrivateField<>(Configuration.class, "CACHE_CLASSES", Map.class).get(null);
    synchronized (caches) {
      caches.put(TezClassLoader.getInstance(), new ThreadClasses());
    }
  }

  /** The threads that load the running task's hash tables, or null before the JVM's first task. */
  public static @Nullable ExecutorService hashTableLoaders() {
    return new PrivateField<>(ObjectCache.class, "staticPool", ExecutorService.class)
        .getOrNull(null);
  }

  /** Returns an instance whose fields are all unset. */
  public static <T> T withoutConstructor(Class<T> type) {
    return new ObjenesisStd(false).newInstance(type);
  }

  private static <T> PrivateField<T> ofTask(String name, Class<T> type) {
    return new PrivateField<>(LogicalIOProcessorRuntimeTask.class, name, type);
  }

  /** Holds only the names that Hadoop found missing. */
  @SuppressWarnings("serial") // Never serialized.
  private static final class ThreadClasses
      extends ConcurrentHashMap<String, WeakReference<Class<?>>> {
    @Override
    public @Nullable WeakReference<Class<?>> get(Object name) {
      try {
        return new WeakReference<>(
            Class.forName((String) name, true, Thread.currentThread().getContextClassLoader()));
      } catch (ClassNotFoundException e) {
        return super.get(name);
      }
    }
  }
}
