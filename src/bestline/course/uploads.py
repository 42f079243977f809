"""What Canvas or Moodle puts in front of the name of a student's file, for progress and marking."""

import re

# Moodle: "Jane Doe_123_assignsubmission_file". Its number changes with each assignment.
# Canvas: "doejane_LATE_111_67890_". The first number is the student's, and the second the file's.
UPLOAD = re.compile(
    r"""(?P<name> .+? ) _
        (?: (?P<moodle> \d+ ) _assignsubmission_ [a-z]+ _?
          | (?P<late> LATE_ | late_ )? (?P<canvas> \d+ ) _ \d{3,} _ )
        (?P<rest> .* )""",
    re.VERBOSE,
)
