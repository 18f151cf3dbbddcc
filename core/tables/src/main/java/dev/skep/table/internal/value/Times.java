package dev.skep.table.internal.value;

import dev.skep.table.format.TextFormat;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** Converts to dates and timestamps, without regard to the JVM's zone and locale. */
final class Times {

  private final boolean exact;
  private final DateText text;
  private final @Nullable ZoneId zone;

  Times(TextFormat format, boolean exact) {
    this.exact = exact;
    this.text = new DateText(format.datePattern().orElse(null));
    this.zone = format.zone().orElse(null);
  }

  Temporal toDate(Object value) {
    if (value instanceof LocalDate date) {
      return date;
    }
    Temporal time = toTimestamp(value);
    boolean whole = time instanceof LocalDateTime local && isMidnight(local);
    return exact && !whole ? time : LocalDate.from(time);
  }

  Temporal toTimestamp(Object value) {
    Temporal time = read(value);
    if (time instanceof ZonedDateTime zoned) {
      // Hive's cast keeps the clock's reading and drops the zone.
      boolean nothingLost = zoned.getOffset().equals(ZoneOffset.UTC);
      return exact && !nothingLost ? zoned.toOffsetDateTime() : zoned.toLocalDateTime();
    }
    return time;
  }

  Instant toInstant(Object value) {
    Temporal time = read(value);
    if (time instanceof LocalDateTime local) {
      if (zone == null) {
        throw new ConversionException(
            "it has no zone; end it with one, such as Z or +01:00, or state one with"
                + " the format option zone");
      }
      return requireClear(local.atZone(zone));
    }
    return value instanceof Temporal ? Instant.from(time) : requireClear((ZonedDateTime) time);
  }

  /**
   * For a time in the hour that the clocks repeat, a fixture takes the earlier one, as SQL does.
   */
  private Instant requireClear(ZonedDateTime time) {
    ZonedDateTime later = time.withLaterOffsetAtOverlap();
    if (exact && !later.equals(time)) {
      throw new ConversionException(
          "the clocks of %s show that time twice, at %s and at %s; use an offset or UTC"
              .formatted(time.getZone(), time.getOffset(), later.getOffset()));
    }
    return time.toInstant();
  }

  private static boolean isMidnight(LocalDateTime time) {
    return time.toLocalTime().equals(LocalTime.MIDNIGHT);
  }

  /** Returns a {@link LocalDateTime} or a {@link ZonedDateTime}. */
  private Temporal read(Object value) {
    if (value instanceof LocalDateTime || value instanceof ZonedDateTime) {
      return (Temporal) value;
    } else if (value instanceof LocalDate date) {
      return date.atStartOfDay();
    } else if (value instanceof OffsetDateTime time) {
      return time.toZonedDateTime();
    } else if (value instanceof Instant instant) {
      return instant.atZone(ZoneOffset.UTC);
    } else if (value instanceof Timestamp time) {
      return time.toLocalDateTime();
    } else if (value instanceof java.sql.Date date) {
      return date.toLocalDate().atStartOfDay();
    } else if (value instanceof Date date && !(value instanceof java.sql.Time)) {
      return date.toInstant().atZone(ZoneOffset.UTC);
    }
    return text.read(value.toString());
  }
}
