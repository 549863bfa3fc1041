"""Forty model-written reports, each with its subject and all that it plainly states about that subject."""

MEDICINES = [
    (
        "Pt given hydralazine instead of hydroxyzine at the evening round. BP checked, no ill effects.",
        {"given": "hydralazine", "meant": "hydroxyzine", "stage": "Giving"},
    ),
    (
        "Prescribed morphine 5 mg, gave oxycodone 5 mg by mistake. Doctor informed.",
        {
            "meant": "morphine",
            "given": "oxycodone",
            "dose_meant": "5 mg",
            "dose_given": "5 mg",
            "stage": "Giving",
        },
    ),
    (
        "Nurse administered 40 units of Lantus instead of 14 units. Glucose monitored hourly.",
        {
            "given": "Lantus",
            "meant": "Lantus",
            "dose_given": "40 units",
            "dose_meant": "14 units",
            "stage": "Giving",
        },
    ),
    (
        "Pharmacy dispensed amlodipine 10mg tablets rather than amitriptyline 10mg.",
        {
            "given": "amlodipine",
            "meant": "amitriptyline",
            "dose_given": "10mg",
            "dose_meant": "10mg",
            "stage": "Dispensing",
        },
    ),
    (
        "Adrenaline was given IV instead of IM during the reaction.",
        {"given": "Adrenaline", "meant": "Adrenaline", "route": "Into a vein", "stage": "Giving"},
    ),
    (
        "Doctor prescribed clarithromycin instead of clindamycin. Caught by the pharmacist.",
        {"given": "clarithromycin", "meant": "clindamycin", "stage": "Prescribing"},
    ),
    (
        "Patient should have had gentamicin 240 mg but received 420 mg intravenously.",
        {
            "meant": "gentamicin",
            "given": "gentamicin",
            "dose_meant": "240 mg",
            "dose_given": "420 mg",
            "route": "Into a vein",
            "stage": "Giving",
        },
    ),
    ("Patient may have been given metformin instead of metronidazole, we are not sure.", {}),
    ("She was not given warfarin instead of apixaban, as the family had feared.", {}),
    ("Did night staff give Humalog instead of Humulin? The chart is unclear.", {}),
    ("Fell in the bathroom. Given paracetamol 1 g orally for pain and settled.", {}),
    (
        "Instead of cefalexin, the child received cefazolin.",
        {"meant": "cefalexin", "given": "cefazolin", "stage": "Giving"},
    ),
    (
        "Drew up heparin 25,000 units instead of 5,000 units; the second checker noticed.",
        {
            "given": "heparin",
            "meant": "heparin",
            "dose_given": "25,000 units",
            "dose_meant": "5,000 units",
            "stage": "Preparing",
        },
    ),
    ("Prescribing error: the weekly methotrexate was written up as daily.", {"stage": "Prescribing"}),
    (
        "Digoxin 62.5 micrograms was prescribed. 250 micrograms was given in error.",
        {
            "meant": "Digoxin",
            "given": "Digoxin",
            "dose_meant": "62.5 micrograms",
            "dose_given": "250 micrograms",
            "stage": "Giving",
        },
    ),
    ("Prescribed amoxicillin for a chest infection, and given paracetamol for the fever.", {}),
]

FALLS = [
    ("Unwitnessed fall from bed at 03:00. No head injury.", {"seen": "No", "from": "A bed"}),
    ("Patient slid off the commode, witnessed by the HCA.", {"seen": "Yes", "from": "A toilet or commode"}),
    ("Found on the floor by the window. The fall was not witnessed.", {"seen": "No"}),
    ("I saw him fall while walking to the day room.", {"seen": "Yes", "from": "Standing or walking"}),
    ("Nobody saw her fall. She says she fell out of her wheelchair.", {"seen": "No", "from": "A chair"}),
    ("Found on floor next to bed, possibly fell out of bed. Unclear if it was witnessed.", {}),
    ("Did not fall from the trolley but was close to the edge. Consent form witnessed by the nurse.", {}),
    ("Witnessed fall down the stairs outside clinic.", {"seen": "Yes", "from": "Stairs or steps"}),
]

ULCERS = [
    (
        "Category 2 pressure ulcer found on the sacrum during morning wash.",
        {"category": "2", "site": "Sacrum"},
    ),
    ("Grade III pressure sore to left heel, present on admission.", {"category": "3", "site": "Heel"}),
    (
        "Unstageable pressure damage behind the right ear from oxygen tubing.",
        {"category": "Unstageable", "site": "Ear"},
    ),
    ("Stage 4 lung cancer. New pressure ulcer on the elbow.", {"site": "Elbow"}),
    ("?cat 2 to buttock, awaiting tissue viability review.", {}),
    (
        "No pressure damage to sacrum. Deep tissue injury noted on L heel.",
        {"category": "Deep tissue", "site": "Heel"},
    ),
    ("Cat 2 on sacrum and cat 3 on right hip.", {}),
    (
        "Sacral pressure ulcer has deteriorated from category 2 to category 3.",
        {"category": "3", "site": "Sacrum"},
    ),
]

DEVICES = [
    (
        "Pump stopped mid-infusion. Make: Norvane, model: VP-200, serial no. 44817-B.",
        {"maker": "Norvane", "model": "VP-200", "serial": "44817-B"},
    ),
    ("Giving set leaked at the spike, lot 23K0419. Packaging kept.", {"lot": "23K0419"}),
    (
        "Syringe driver made by Halden Medical (S/N HM99231) alarmed all night.",
        {"maker": "Halden Medical", "serial": "HM99231"},
    ),
    ("The hoist makes a lot of noise and this model is old. Serial number not known.", {}),
    ("Defibrillator model X4 failed self test. I think the serial number might be 77120.", {"model": "X4"}),
    (
        "Manufacturer: Corvid\nModel: Airflow 3\nSerial: AF3-00981\nBatch number: B2207",
        {"maker": "Corvid", "model": "Airflow 3", "serial": "AF3-00981", "lot": "B2207"},
    ),
    ("Serial ECGs were done. The decision was made by Sister Okafor to swap the monitor.", {}),
    ("Two cannulas split, lot 1182A and lot 1190C.", {}),
]

TEXTS = {"medicine": MEDICINES, "fall": FALLS, "ulcer": ULCERS, "device": DEVICES}
