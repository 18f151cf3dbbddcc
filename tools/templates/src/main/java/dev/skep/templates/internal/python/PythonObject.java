package dev.skep.templates.internal.python;

import org.jspecify.annotations.Nullable;

/** A value that has attributes, and is no list, map or string. */
public interface PythonObject {
  /** Returns null only if Python has no such attribute. If just Skep lacks it, this throws. */
  @Nullable Object attribute(String name);
}
