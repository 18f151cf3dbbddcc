package dev.skep.internal.jdbc;

import org.apache.thrift.TBase;
import org.apache.thrift.TFieldIdEnum;

/** Reaches the fields that Thrift's requests and responses share, as they have no common type. */
public final class ThriftFields {
  /** The number of the session in a request. */
  public static final int SESSION = 1;

  /** The number of the status in a response. */
  public static final int STATUS = 1;

  /** The number of the operation in a response. */
  public static final int OPERATION = 2;

  private ThriftFields() {}

  public static <F extends TFieldIdEnum> Object get(TBase<?, F> struct, int number) {
    return struct.getFieldValue(struct.fieldForId(number));
  }

  public static <F extends TFieldIdEnum> void set(TBase<?, F> struct, int number, Object value) {
    struct.setFieldValue(struct.fieldForId(number), value);
  }
}
