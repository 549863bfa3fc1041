"""A small file of past reports."""

PAST = """id,occurred_on,narrative,unit,harm,Safety target,Notes
17,2019-03-04,Fell from bed,Alder,Low harm,ST13;patient falls,=1+1
18,,-5 units given,,,,
19,2020-11-30 23:30,Slipped,Larch,UNKNOWN,st14,
"""
