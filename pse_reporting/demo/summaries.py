"""The demo's model-written summaries for the board. The serious events that are still open have none yet."""

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.privacy.summaries import save_summary

# Each is found by some words of its report.
_SUMMARIES = {
    "knee gave way at the bathroom door": (
        "A patient fell while walking to the toilet alone at night, and a surgical wound had to be repaired. "
        "It was reviewed with other night falls. One action from that review is still not done."
    ),
    "Aminophylline maintenance left running": (
        "An infusion was left running too fast, and the patient needed heart monitoring. "
        "The medicine was missing from the pump's safety list. It was reviewed with other pump errors."
    ),
    "fell sideways in the ensuite": (
        "A patient who needed the toilet often fell at night and broke a bone in the pelvis. "
        "A review is looking at how help was offered."
    ),
    "THE NASAL SPRAY WAS FOR A BLOCKED NOSE": (
        "A vital hormone spray was taken for a cold remedy and left out for two days. "
        "The patient became dehydrated, and needed fluids and frequent blood tests."
    ),
    "epidural mix spiked with an ordinary IV giving set": (
        "A medicine meant for the spine was made ready to go into a vein. It was noticed before it was "
        "connected, and nobody was harmed. It is here because that mistake can kill."
    ),
    "Ticagrelor missing from discharge prescription": (
        "A patient went home without a heart medicine, and came back for a second procedure. "
        "A paused medicine is not copied to the discharge prescription, so this could happen again."
    ),
    "Call went to voicemail as the phone holder": (
        "A call to the chemotherapy advice line waited three hours, and the patient was then admitted. "
        "The nurse who holds the phone also gives treatment."
    ),
    "Known CO2 retainer with an alert card": (
        "A patient with lung disease was given too much oxygen overnight, and needed help to breathe. "
        "The oxygen was not prescribed, and the wrong scoring scale hid the danger."
    ),
    "on a wheelchair's footplate during": (
        "A patient's leg was cut during a move from a wheelchair, and needed stitches. "
        "We still owe an apology, and are trying to reach the relative whom the patient wants there."
    ),
}


def summarise_for_the_board(officer: User) -> None:
    for words, summary in _SUMMARIES.items():
        event = Event.objects.get(reports__narrative__contains=words)
        save_summary(officer=officer, event=event, text=summary)
