package dev.skep.internal.engine.tez;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.apache.hadoop.yarn.event.Event;
import org.apache.hadoop.yarn.event.EventHandler;
import org.apache.hadoop.yarn.exceptions.YarnRuntimeException;
import org.apache.tez.common.AsyncDispatcher;

/** The application master's queue of events, which loses neither an event nor a fault. */
@SuppressWarnings({"rawtypes", "unchecked"}) // As the overridden methods.
final class MasterEvents extends AsyncDispatcher {
  private final Consumer<Throwable> onFault;

  MasterEvents(Consumer<Throwable> onFault) {
    super("Central");
    this.onFault = onFault;
  }

  /** Tez only logs what a handler throws, which leaves the DAG waiting for ever. */
  @Override
  protected void dispatch(Event event) {
    try {
      requireNonNull(eventHandlers.get(event.getType().getDeclaringClass())).handle(event);
    } catch (RuntimeException | Error e) {
      onFault.accept(e);
    }
  }

  @Override
  public EventHandler getEventHandler() {
    return this::add;
  }

  /** Tez takes no event from an interrupted thread, and a DAG that fails interrupts several. */
  private void add(Event event) {
    boolean interrupted = Thread.interrupted();
    try {
      super.getEventHandler().handle(event);
    } catch (YarnRuntimeException e) {
      if (!(e.getCause() instanceof InterruptedException)) {
        throw e;
      }
      interrupted = true;
      add(event);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
