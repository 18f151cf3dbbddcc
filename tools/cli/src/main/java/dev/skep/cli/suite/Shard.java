package dev.skep.cli.suite;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** One of several equal parts of a suite. Of N shards, each gets every Nth test. */
record Shard(int number, int count) {
  static final Shard WHOLE = new Shard(1, 1);

  boolean holds(int indexOfTest) {
    return indexOfTest % count == number - 1;
  }

  static final class Parser implements ITypeConverter<Shard> {
    @Override
    public Shard convert(String text) {
      Matcher parts = Pattern.compile("([1-9]\\d{0,8})/(\\d{1,9})").matcher(text);
      if (parts.matches()) {
        Shard shard = new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
        if (shard.number <= shard.count) {
          return shard;
        }
      }
      throw new TypeConversionException(
          "'%s' is not I/N with I from 1 to N, such as 2/4".formatted(text));
    }
  }
}
