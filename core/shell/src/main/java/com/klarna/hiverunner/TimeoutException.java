package com.klarna.hiverunner;

import org.jspecify.annotations.Nullable;

/** A test ran for longer than its timeout. */
public class TimeoutException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** How often the runner may try the test again. It stays 0 when a test throws this itself. */
  int retries;

  public TimeoutException() {}

  public TimeoutException(@Nullable String message) {
    super(message);
  }

  public TimeoutException(@Nullable String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  public TimeoutException(@Nullable Throwable cause) {
    super(cause);
  }
}
