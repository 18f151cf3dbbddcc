package dev.skep.pig.internal.files;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/**
 * One test or one test class, and the files that it has put on the cluster. It starts with the
 * files of the scope around it, and what it changes is gone when it ends.
 */
public final class TestScope {
  /** Holds what a program puts on the cluster outside any test. */
  static final TestScope JVM = new TestScope(null);

  private static final Deque<TestScope> ANNOUNCED = new ConcurrentLinkedDeque<>();
  private static final ThreadLocal<@Nullable TestScope> ON_THREAD = new ThreadLocal<>();
  private static final StackScopes UNANNOUNCED = new StackScopes();

  private final @Nullable TestScope parent;
  private final List<Path> realFiles = new ArrayList<>();
  private @Nullable ClusterFolder staged;
  private boolean ended;

  TestScope(@Nullable TestScope parent) {
    this.parent = parent;
  }

  /** Returns the scope of the code that calls. A thread that a test starts is in the latest one. */
  public static TestScope current() {
    TestScope own = ON_THREAD.get();
    TestScope announced = own != null ? own : ANNOUNCED.peekLast();
    return announced != null ? announced : UNANNOUNCED.current();
  }

  /** Makes this the scope of the calling thread, and returns the action that ends it. */
  Runnable announce() {
    TestScope before = ON_THREAD.get();
    Thread thread = Thread.currentThread();
    ON_THREAD.set(this);
    ANNOUNCED.addLast(this);
    return () -> {
      if (thread.equals(Thread.currentThread())) {
        ON_THREAD.set(before);
      }
      ANNOUNCED.removeLastOccurrence(this);
      end();
    };
  }

  /** Returns the staged files, for reading only: they may be those of the scope around this one. */
  public synchronized ClusterFolder staged() {
    if (staged == null) {
      if (parent != null) {
        return parent.staged();
      }
      staged = new ClusterFolder();
    }
    return staged;
  }

  /** Returns the staged files in a folder that belongs to this scope alone. */
  public synchronized ClusterFolder stagedToChange() throws IOException {
    if (staged == null) {
      staged = new ClusterFolder();
      if (parent != null) {
        staged.fillFrom(parent.staged());
      }
    }
    return staged;
  }

  /**
   * Has a file deleted when this scope ends. A file staged in a real folder, such as {@code
   * target}, would otherwise stay.
   */
  public synchronized void deleteAtEnd(Path file) {
    realFiles.add(file);
  }

  public synchronized boolean hasEnded() {
    return ended;
  }

  synchronized void end() {
    ended = true;
    realFiles.forEach(ClusterFolder::delete);
    realFiles.clear();
    if (staged != null) {
      staged.delete();
      staged = null;
    }
  }
}
