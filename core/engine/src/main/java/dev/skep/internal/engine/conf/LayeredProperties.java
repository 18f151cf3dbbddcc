package dev.skep.internal.engine.conf;

import com.google.common.collect.Iterators;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Properties whose clones share most of their entries. It has the methods that Hadoop's {@code
 * Configuration} calls, and its views are snapshots.
 */
@SuppressWarnings({"serial", "UnsynchronizedOverridesSynchronized"}) // Never serialized.
final class LayeredProperties extends Properties {
  private static final Object REMOVED = new Object();

  /** With more changes than this, a clone makes a new shared layer of them. */
  private static final int MAX_CHANGES = 150;

  private record Layers(SharedLayer shared, Map<Object, Object> changes) {}

  private volatile Layers layers;

  private LayeredProperties(SharedLayer shared, Map<Object, Object> changes) {
    super(0);
    this.layers = new Layers(shared, new ConcurrentHashMap<>(changes));
  }

  static LayeredProperties copyOf(Properties properties) {
    return properties instanceof LayeredProperties layered
        ? layered.clone()
        : new LayeredProperties(new SharedLayer(properties.entrySet()), Map.of());
  }

  @Override
  public synchronized LayeredProperties clone() {
    if (layers.changes.size() > MAX_CHANGES) {
      layers = new Layers(new SharedLayer(entrySet()), new ConcurrentHashMap<>());
    }
    return new LayeredProperties(layers.shared, layers.changes);
  }

  /** The entries as they are now. */
  private Map<Object, Object> view() {
    Layers now = layers;
    List<Map.Entry<Object, Object>> entries = now.shared.with(now.changes, REMOVED);
    return new AbstractMap<>() {
      @Override
      public Set<Entry<Object, Object>> entrySet() {
        return new AbstractSet<>() {
          @Override
          public Iterator<Entry<Object, Object>> iterator() {
            return Iterators.unmodifiableIterator(entries.iterator());
          }

          @Override
          public int size() {
            return entries.size();
          }
        };
      }
    };
  }

  @Override
  public @Nullable Object get(Object key) {
    Layers now = layers;
    Object changed = now.changes.get(key);
    return changed == null ? now.shared.get(key) : changed == REMOVED ? null : changed;
  }

  @Override
  public @Nullable String getProperty(String key) {
    return get(key) instanceof String value ? value : null;
  }

  @Override
  public boolean containsKey(Object key) {
    return get(key) != null;
  }

  @Override
  public synchronized @Nullable Object put(Object key, Object value) {
    Object old = get(key);
    if (!value.equals(old)) {
      layers.changes.put(key, value);
    }
    return old;
  }

  @Override
  public synchronized void putAll(Map<?, ?> entries) {
    entries.forEach(this::put);
  }

  @Override
  public @Nullable Object remove(Object key) {
    return put(key, REMOVED);
  }

  @Override
  public synchronized void clear() {
    layers = new Layers(SharedLayer.EMPTY, new ConcurrentHashMap<>());
  }

  /** Hadoop asks this for every setting that it reads. */
  @Override
  public boolean isEmpty() {
    Layers now = layers;
    return now.shared.size() <= now.changes.size() && size() == 0;
  }

  @Override
  public int size() {
    return view().size();
  }

  @Override
  public Set<Map.Entry<Object, Object>> entrySet() {
    return view().entrySet();
  }

  @Override
  public Set<Object> keySet() {
    return view().keySet();
  }

  @Override
  public Enumeration<Object> keys() {
    return Collections.enumeration(keySet());
  }

  @Override
  public void forEach(BiConsumer<? super Object, ? super Object> action) {
    view().forEach(action);
  }

  @Override
  @SuppressWarnings("unchecked") // A configuration holds only strings.
  public Set<String> stringPropertyNames() {
    return (Set<String>) (Set<?>) keySet();
  }
}
