package com.klarna.hiverunner.data;

import java.io.File;
import java.util.List;
import org.apache.hive.hcatalog.data.schema.HCatSchema;
import org.jspecify.annotations.Nullable;

/** Reads rows from a file of your own format, for {@link InsertIntoTable#addRowsFrom}. */
public interface FileParser {

  /**
   * The file's rows, each with one value for each of {@code names}. A value may be null, text, or
   * any object that {@link InsertIntoTable#addRow} takes.
   *
   * @param schema all the table's columns, partition columns last
   * @param names the columns to fill: those that the file names, or else the selected ones
   */
  List<@Nullable Object[]> parse(File file, HCatSchema schema, List<String> names);

  /** The columns that the file names, in its order. Called only if {@link #hasColumnNames}. */
  List<String> getColumnNames(File file);

  /** Whether the file says which columns it holds. */
  boolean hasColumnNames();
}
