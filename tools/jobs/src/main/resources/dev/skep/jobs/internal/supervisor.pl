# Runs a job under ptrace, and stops each of its processes before it starts a program, changes a
# file or opens a socket. Supervisor.java decides what happens then. This part is in Perl because
# Java 17 cannot make system calls, and Perl can with no compiler and no module.
#
# It needs no privilege. If it ends for any reason, the kernel kills the job.
use strict;
use warnings;

my ($arch, $folder, $output_limit, $test_folder, $overlay) = @ARGV;
my $column = {amd64 => 0, aarch64 => 1}->{$arch};

# For each watched call: its number on x86-64 and on AArch64, its kind, and the arguments that
# name files. "1@0" is the path in argument 1, which starts at the folder open as argument 0.
my @WATCHED = (
    [qw(execve         59 221 exec   0)],
    [qw(open            2   - open   0)],
    [qw(openat        257  56 open   1@0)],
    [qw(stat            4   - read   0)],
    [qw(lstat           6   - read   0)],
    [qw(newfstatat    262  79 read   1@0)],
    [qw(statx         332 291 read   1@0)],
    [qw(access         21   - read   0)],
    [qw(faccessat     269  48 read   1@0)],
    [qw(chdir          80  49 read   0)],
    [qw(readlink       89   - read   0)],
    [qw(readlinkat    267  78 read   1@0)],
    [qw(getxattr      191   8 read   0)],
    [qw(lgetxattr     192   9 read   0)],
    [qw(getdents64    217  61 list)],
    [qw(creat          85   - write  0)],
    [qw(truncate       76  45 write  0)],
    [qw(mkdir          83   - mkdir  0)],
    [qw(mkdirat       258  34 mkdir  1@0)],
    [qw(rmdir          84   - remove 0)],
    [qw(unlink         87   - remove 0)],
    [qw(unlinkat      263  35 remove 1@0)],
    [qw(rename         82   - write  0 1)],
    [qw(renameat      264  38 write  1@0 3@2)],
    [qw(renameat2     316 276 write  1@0 3@2)],
    [qw(link           86   - write  0 1)],
    [qw(linkat        265  37 write  1@0 3@2)],
    [qw(chmod          90   - write  0)],
    [qw(fchmodat      268  53 write  1@0)],
    [qw(chown          92   - write  0)],
    [qw(lchown         94   - write  0)],
    [qw(fchownat      260  54 write  1@0)],
    [qw(utime         132   - write  0)],
    [qw(utimes        235   - write  0)],
    [qw(futimesat     261   - write  1@0)],
    [qw(utimensat     280  88 write  1@0)],
    [qw(setxattr      188   5 write  0)],
    [qw(lsetxattr     189   6 write  0)],
    [qw(removexattr   197  14 write  0)],
    [qw(lremovexattr  198  15 write  0)],
    [qw(kill           62 129 signal)],
    [qw(socket         41 198 socket)],
    [qw(symlink        88   - link)],
    [qw(symlinkat     266  36 link)],
    [qw(execveat      322 281 other)],
    [qw(mknod         133   - other)],
    [qw(mknodat       259  33 other)],
    [qw(sethostname   170 161 other)],
    [qw(setdomainname 171 162 other)],
    [qw(settimeofday  164 170 other)],
    [qw(clock_settime 227 112 other)],
);
my %watched = map { $_->[1 + $column] => $_ } grep { $_->[1 + $column] ne '-' } @WATCHED;
my ($SYS_PTRACE, $SYS_PRCTL, $SYS_SETSID, $SYS_SOCKET, $AUDIT_ARCH) =
    @{([101, 157, 112, 41, 0xC000003E], [117, 167, 157, 198, 0xC00000B7])[$column]};
# The indexes of registers in user_regs_struct.
my ($NUMBER, $STACK, @ARGUMENT) = @{([15, 19, 14, 13, 12, 7], [8, 31, 0, 1, 2, 3])[$column]};

my ($TRACEME, $CONT, $SYSCALL, $SETOPTIONS, $GETEVENTMSG, $GETREGSET, $SETREGSET) =
    (0, 7, 24, 0x4200, 0x4201, 0x4204, 0x4205);
my ($PR_SET_PDEATHSIG, $PR_SET_SECCOMP, $PR_SET_NO_NEW_PRIVS) = (1, 22, 38);
my ($SIGKILL, $SIGSTOP, $CALL_ENDED, $EVENT_SECCOMP) = (9, 19, 0x85, 7);
my ($WAIT_ALL, $AT_FDCWD) = (1 << 30, -100);
# TRACESYSGOOD, TRACEFORK, TRACEVFORK, TRACECLONE, TRACEEXEC, TRACESECCOMP and EXITKILL.
my $OPTIONS = 0x1 | 0x2 | 0x4 | 0x8 | 0x10 | 0x80 | 0x100000;
# O_ACCMODE, O_CREAT and O_TRUNC.
my $WRITING = 0x3 | 0x40 | 0x200;

# A message is a count and that many fields, each ended by a NUL.
$/ = "\0";
$| = 1;

sub field {
    my $field = <STDIN> // exit 1;
    chomp $field;
    return $field;
}
sub receive { return map { field() } 1 .. field() }
sub ask { print map {"$_\0"} scalar(@_), @_; return receive() }

my @command     = receive();
my %environment = receive();
my %replaced    = receive();    # Files that are read in place of others.

sub ptrace { return syscall($SYS_PTRACE, @_) != -1 }
sub prctl  { syscall($SYS_PRCTL, @_) != -1 or die "prctl: $!\n" }

sub install_filter {
    my ($LOAD, $IF_EQUAL, $IF_AT_LEAST, $RETURN) = (0x20, 0x15, 0x35, 0x06);
    my ($ALLOW, $TRACE, $ENOSYS, $EACCES) = (0x7FFF0000, 0x7FF00000, 0x50026, 0x5000D);
    my @program = (
        [$LOAD, 0, 0, 4], [$IF_EQUAL, 1, 0, $AUDIT_ARCH], [$RETURN, 0, 0, $ENOSYS],
        # Programs do without the calls that are newer than Linux 5.0, such as openat2 and io_uring.
        [$LOAD, 0, 0, 0], [$IF_AT_LEAST, 0, 1, 424], [$RETURN, 0, 0, $ENOSYS],
        # The C library tries a Unix socket to look up a user's name, so those fail quietly.
        [$IF_EQUAL, 0, 4, $SYS_SOCKET], [$LOAD, 0, 0, 16], [$IF_EQUAL, 0, 1, 1],
        [$RETURN, 0, 0, $EACCES], [$RETURN, 0, 0, $TRACE],
        (map { ([$IF_EQUAL, 0, 1, $_], [$RETURN, 0, 0, $TRACE]) } keys %watched),
        [$RETURN, 0, 0, $ALLOW],
    );
    my $code   = join '', map { pack 'SCCL', @$_ } @program;
    my $filter = pack 'S x6 P', scalar @program, $code;
    prctl($PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl($PR_SET_SECCOMP, 2, $filter, 0, 0);
}

# Returns a pipe whose content is saved. A plain file would be emptied by "> /dev/stderr".
sub collector {
    my ($name) = @_;
    pipe my $from, my $to or die "pipe: $!\n";
    return $to if fork // die "fork: $!\n";
    close $to;
    close STDOUT;
    open my $file, '>', "$folder/$name" or die "$name: $!\n";
    my $size = 0;
    while ($size <= $output_limit && sysread $from, my $bytes, 65536) {
        $size += syswrite $file, $bytes;
    }
    exit 0;
}

sub start_job {
    my ($out, $err) = (collector('stdout'), collector('stderr'));
    my $job = fork // die "fork: $!\n";
    return $job if $job;
    syscall($SYS_SETSID);
    prctl($PR_SET_PDEATHSIG, $SIGKILL, 0, 0, 0);
    ptrace($TRACEME, 0, 0, 0) or die "ptrace: $!\n";
    kill 'STOP', $$;
    open STDIN, '<', '/dev/null' or die "stdin: $!\n";
    install_filter();
    open STDOUT, '>&', $out or die "stdout: $!\n";
    open STDERR, '>&', $err or die "stderr: $!\n";
    %ENV = %environment;
    exec { $command[0] } @command or die "$command[0]: $!\n";
}

# The stopped process, its registers and its memory.
my ($pid, @registers, $memory);

sub transfer_registers {
    my ($request) = @_;
    my $buffer = pack 'Q*', @registers;
    my $vector = pack 'P Q', $buffer, length $buffer;
    ptrace($request, $pid, 1, $vector) or return 0;
    @registers = unpack 'Q*', $buffer;
    return 1;
}
sub argument { return $registers[$ARGUMENT[$_[0]]] }
sub integer  { return unpack 'l', pack 'Q', argument(@_) }

sub read_memory {
    my ($address, $size) = @_;
    sysseek $memory, $address, 0;
    sysread $memory, my $bytes, $size or die "cannot read the job's memory: $!\n";
    return $bytes;
}

sub string_at {
    my ($address, $text) = ($_[0], '');
    return '' unless $address;
    $text .= read_memory($address + length $text, 1024) while index($text, "\0") < 0;
    return unpack 'Z*', $text;
}

sub pointers_at {
    my ($address, @pointers) = @_;
    while ($address && (my $pointer = unpack 'Q', read_memory($address + 8 * @pointers, 8))) {
        push @pointers, $pointer;
    }
    return @pointers;
}

my $free;    # The lowest address in use on the process's stack.

sub put_on_stack {
    my ($bytes) = @_;
    $free = ($free - length $bytes) & ~15;
    sysseek $memory, $free, 0;
    (syswrite($memory, $bytes) // 0) == length $bytes or die "cannot write the job's memory: $!\n";
    return $free;
}

sub set_argument {
    my ($index, $bytes) = @_;
    $registers[$ARGUMENT[$index]] = put_on_stack($bytes);
    transfer_registers($SETREGSET) or die "cannot set the job's registers: $!\n";
}

sub link_of { return readlink("/proc/$pid/$_[0]") // '' }

# The file that an argument names. A pipe has a name that does not begin with a slash.
sub file_in {
    my ($index, $base) = split /@/, $_[0];
    my $path = string_at(argument($index));
    if ($path !~ m{^/}) {
        my $start = link_of(!defined $base || integer($base) == $AT_FDCWD ? 'cwd' : 'fd/' . integer($base));
        $path = $path eq '' ? $start : "$start/$path";
    }
    my %streams = (stdin => 0, stdout => 1, stderr => 2);
    $path =~ s{^/dev/(stdin|stdout|stderr)$}{/dev/fd/$streams{$1}};
    $path =~ s{^(?:/dev|/proc/self)/(fd/\d+)}{link_of($1)}e;
    return $path;
}

sub is_there { return scalar lstat $_[0] }

sub make_folders {
    my $path = '';
    mkdir($path .= "/$_") for split m{/}, $_[0];
}

# A new file outside the test's folder is made in the overlay instead, and is found there later.
# LocalFiles.java does the same for the clients.
sub located {
    my ($path, $is_made) = @_;
    return $path if $path !~ m{^/} || $path =~ m{^(\Q$test_folder\E|/dev|/proc|/sys)/} || is_there($path);
    my @names;
    for (grep { $_ ne '' && $_ ne '.' } split m{/}, $path) { $_ eq '..' ? pop @names : push @names, $_ }
    my $parent = join '/', '', @names[0 .. $#names - 1];
    make_folders("$overlay$parent") if $is_made && -d "$parent/";
    my $diverted = join '/', $overlay, @names;
    return $is_made || is_there($diverted) ? $diverted : $path;
}

# Makes the call use the overlay if it has to, and returns the file that the call will act on.
sub locate {
    my ($argument, $is_made) = @_;
    my $path = file_in($argument);
    my $file = located($path, $is_made);
    set_argument($argument =~ s/@.*//r, "$file\0") if $file ne $path;
    return $file;
}

my ($line, %scripts, %processes, %to_restore) = ('');

sub report { return ask($_[0], $line, link_of('cwd'), @_[1 .. $#_]) }

sub start_program {
    my @pointers  = pointers_at(argument(1));
    my @arguments = map { string_at($_) } @pointers[1 .. $#pointers];
    my @variables = map { string_at($_) } pointers_at(argument(2));
    my ($program, @first) = report('exec', file_in(0), scalar @arguments, @arguments, @variables);
    set_argument(0, "$program\0");
    return unless @first;
    splice @pointers, 0, 1, map { put_on_stack("$_\0") } $program, @first;
    set_argument(1, pack 'Q*', @pointers, 0);
}

sub read_file {
    my ($argument) = @_;
    my $index = $argument =~ s/@.*//r;
    my $path  = string_at(argument($index));
    if ($path =~ m{^/dev/null/(\d+:(.*))}s) {
        # This is how prelude.bash tells where the job is.
        ($line, my $script) = ($1, $2);
        report('script', $script) unless $scripts{$script}++;
    } elsif (exists $replaced{$path}) {
        set_argument($index, "$replaced{$path}\0");
    } elsif ($path ne '') {
        locate($argument, 0);
    }
}

sub read_registers {
    @registers = (0) x 34;
    return transfer_registers($GETREGSET);
}

sub inspect_call {
    read_registers() or return;    # The process has been killed.
    my @original = @registers;
    open $memory, '+<', "/proc/$pid/mem" or die "cannot open the job's memory: $!\n";
    $free = $registers[$STACK] - 256;
    my ($name, undef, undef, $kind, @files) = @{$watched{$registers[$NUMBER] & 0xFFFFFFFF}};
    $kind = 'read' if $kind eq 'open' && !(argument(($files[0] =~ s/@.*//r) + 1) & $WRITING);
    if ($kind eq 'exec') {
        start_program();
    } elsif ($kind eq 'read') {
        read_file(@files);
    } elsif ($kind eq 'list') {
        report($kind, link_of('fd/' . integer(0)));
    } elsif ($kind eq 'signal') {
        report($kind, integer(0)) if integer(1) && integer(0) && !$processes{abs integer(0)};
    } else {
        report($kind, $_) for @files ? map { locate($_, $kind ne 'remove') } @files : $name;
    }
    $to_restore{$pid} = \@original if "@original" ne "@registers";
}

# Compiled code relies on a call to leave its arguments alone. AArch64 returns in the first one.
sub restore_arguments {
    my $original = delete $to_restore{$pid};
    my @kept     = @ARGUMENT[($arch eq 'aarch64' ? 1 : 0) .. $#ARGUMENT];
    return unless $original && read_registers();
    @registers[@kept] = @$original[@kept];
    transfer_registers($SETREGSET);
}

prctl($PR_SET_PDEATHSIG, $SIGKILL, 0, 0, 0);
my $job = start_job();
waitpid $job, 0;
ptrace($SETOPTIONS, $job, 0, $OPTIONS) && ptrace($CONT, $job, 0, 0) or die "cannot trace Bash\n";
$processes{$job} = 1;

my $exit_code;
while (($pid = waitpid -1, $WAIT_ALL) > 0) {
    my $status = ${^CHILD_ERROR_NATIVE};
    if (($status & 0xFF) != 0x7F) {
        $exit_code = $status & 0x7F ? 128 + ($status & 0x7F) : $status >> 8 if $pid == $job;
        next;
    }
    my ($signal, $event) = (($status >> 8) & 0xFF, $status >> 16);
    $processes{$pid} = 1;
    if ($event == $EVENT_SECCOMP) {
        # A process that the job has killed meanwhile can no longer be read, and makes no call.
        die $@ if !eval { inspect_call(); 1 } && read_registers();
    } elsif ($event) {
        # It has forked, or become another program. It may signal a child that has not stopped yet.
        delete $to_restore{$pid};
        my $child = pack 'Q', 0;
        $processes{unpack 'Q', $child} = 1 if ptrace($GETEVENTMSG, $pid, 0, $child);
    } elsif ($signal == $CALL_ENDED) {
        restore_arguments();
    }
    my $is_for_job = !$event && $signal != $SIGSTOP && $signal != $CALL_ENDED;
    ptrace($to_restore{$pid} ? $SYSCALL : $CONT, $pid, 0, $is_for_job ? $signal : 0);
}
ask('exit', '', '', $exit_code);
