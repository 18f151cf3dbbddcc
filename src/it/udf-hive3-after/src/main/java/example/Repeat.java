package example;

import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** Main code must still compile, although Skep's test scope comes first. */
public class Repeat extends GenericUDTF {
  static boolean isPrimitive(ObjectInspector argument) {
    return argument.getCategory() == ObjectInspector.Category.PRIMITIVE;
  }

  @Override
  public void process(Object[] row) throws HiveException {
    forward(row);
    forward(row);
  }

  @Override
  public void close() {}
}
