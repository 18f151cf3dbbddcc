package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.types.Pair;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The work of one map task, as a test builds it up: a mapper, its input and the input's file. */
public final class Split {
  private final List<Pair<Object, Object>> pairs = new ArrayList<>();
  private @Nullable Object mapper;
  private Path path = new Path("somefile");

  public static Split of(Object mapper, List<Pair<Object, Object>> pairs) {
    var split = new Split();
    split.setMapper(mapper);
    split.pairs.addAll(pairs);
    return split;
  }

  public List<Pair<Object, Object>> pairs() {
    return pairs;
  }

  public Object mapper() {
    if (mapper == null) {
      throw new IllegalStateException("The driver has no mapper: call withMapper(mapper)");
    }
    return mapper;
  }

  public void setMapper(Object mapper) {
    this.mapper = Objects.requireNonNull(mapper, "mapper");
  }

  public Path path() {
    return path;
  }

  public void setPath(Path path) {
    this.path = Objects.requireNonNull(path, "path");
  }

  /** Returns this split, or fails if it holds no pairs. */
  public Split requireInput() {
    if (pairs.isEmpty()) {
      throw new IllegalStateException("The mapper has nothing to read: call withInput(key, value)");
    }
    return this;
  }
}
