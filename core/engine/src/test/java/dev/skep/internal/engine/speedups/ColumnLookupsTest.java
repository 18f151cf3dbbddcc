package dev.skep.internal.engine.speedups;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.RowSchema;
import org.apache.hadoop.hive.ql.optimizer.FieldNode;
import org.junit.jupiter.api.Test;

class ColumnLookupsTest {

  @Test
  void anIndexFindsTheFirstColumnOfANameAsASearchDoes() throws ReflectiveOperationException {
    Random random = new Random(5);
    ArrayList<ColumnInfo> columns = new ArrayList<>();
    // Hive 3 declares this constructor with another type of list.
    RowSchema schema = ConstructorUtils.invokeConstructor(RowSchema.class, columns);
    List<FieldNode> fields = new ArrayList<>();
    for (int round = 0; round < 40; round++) {
      ColumnInfo added = new ColumnInfo();
      added.setInternalName("c" + random.nextInt(30));
      int place = random.nextInt(round + 1);
      columns.add(place, added);
      fields.add(place, new FieldNode(added.getInternalName()));

      for (int i = 0; i < 30; i++) {
        int position = schema.getPosition("c" + i);
        assertThat(ColumnLookups.getPosition(schema, "c" + i)).isEqualTo(position);
        assertThat(ColumnLookups.lookupColumn(fields, "c" + i))
            .isSameAs(position < 0 ? null : fields.get(position));
      }
      ColumnLookups.forget();
    }
  }
}
