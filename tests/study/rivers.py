"""Lecture notes in prose, for lessons and aids."""

import asyncio

from bot.library import importing

NOTES = """# Rivers

## Erosion

Erosion is the wearing away of a river's bed and banks by moving water and what it carries.

### Processes of erosion

A river wears its channel in four ways:

- Hydraulic action forces air into cracks until the rock breaks.
- Abrasion scrapes the bed with the stones that the river carries.
- Attrition knocks those stones together until they are small and round.
- Solution dissolves limestone and chalk in slightly acid water.

### Direction of erosion

Near the source the river cuts downward, because its slope is steep. That leaves a narrow valley
shaped like a V. Lower down it cuts sideways instead, and the valley floor grows wide.

### Waterfalls

A waterfall forms where a band of hard rock lies over softer rock. The soft rock is undercut, the overhang
collapses, and the fall slowly retreats upstream, leaving a gorge behind it.

### Meanders

Water runs fastest on the outside of a bend, so that bank is eaten away into a river cliff. When the neck of
a loop is finally cut through, the abandoned bend becomes an oxbow lake.

## Flow

### Discharge

Discharge is the volume of water that passes a point in each second. It is given by Q = A × v, where A is the
area of the channel and v is the mean speed.

### Floods

Towns flood sooner than forests, because tarmac sheds rain straight into the drains. The delay between peak
rainfall and peak discharge is called the lag time.
"""


async def give_notes(student, text=NOTES):
    await asyncio.to_thread(
        importing.add_upload, student.tutor.db, student.learner.id, "rivers.md", text.encode()
    )
    return student
