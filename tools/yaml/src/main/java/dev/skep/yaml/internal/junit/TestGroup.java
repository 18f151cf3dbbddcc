package dev.skep.yaml.internal.junit;

import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;

/** An annotated class, or a file of tests that was selected without one. */
final class TestGroup extends AbstractTestDescriptor {

  TestGroup(UniqueId id, String name, TestSource source) {
    super(id, name, source);
  }

  @Override
  public Type getType() {
    return Type.CONTAINER;
  }
}
