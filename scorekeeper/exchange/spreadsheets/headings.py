"""What a column's heading or a row's label means, in English, German, Spanish or Italian."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache


class Heading(StrEnum):
    """Each value lists its words, in lower case and without accents."""

    ROUND = (
        "round rounds rnd hand deal turn runde runden durchgang ronda rondas mano turno giro "
        "smazzata manche"
    )
    ID = "id no nr num number index nummer lfd numero n startnr startnummer"
    SESSION = (
        "session evening table day week month season year sitzung abend spielabend spieltag tisch "
        "tag woche kw monat saison jahr sesion jornada mesa dia semana mes temporada ano sessione "
        "serata giornata tavolo giorno settimana mese stagione anno"
    )
    MATCH = "match partie partida partita"
    """Some count their rounds with it, and others their sessions."""
    DATE = "date when datetime timestamp datum wann spieldatum termin fecha data"
    TOTAL = (
        "total totals sum subtotal summe summen gesamt gesamtsumme gesamtpunkte insgesamt "
        "zwischensumme tagessumme endstand suma totales totale totali somma \u03c3"
    )
    PLAYER = (
        "player players name who spieler spielerin spielername jugador jugadora jugadores nombre "
        "giocatore giocatrice giocatori nome member members mitglied teilnehmer socio miembro "
        "vorname nachname surname apellido cognome"
    )
    POINTS = (
        "points point pts score scores result change punkte pkt punktzahl ergebnis puntos "
        "puntuacion puntaje resultado punti punteggio risultato"
    )
    GAME = "game spiel juego gioco"
    VARIANT = "variant variante"
    TITLE = "title titel titulo titolo"
    RANK = "rank place pos position rang platz platzierung puesto posicion posto posizione"
    OTHER = (
        "dealer winner wins note notes comment comments detail time average avg mean "
        "geber sieger gewinner siege notiz bemerkung kommentar uhrzeit zeit schnitt "
        "durchschnitt mittelwert repartidor ganador victorias nota notas comentario hora "
        "media promedio mazziere vincitore vittorie commento ø "
        "difference differenz diferencia differenza seat trump trumps contract tricks bid venue "
        "location remark remarks bemerkungen notizen anmerkung observaciones commenti "
        "trumpf stiche ansage ort triunfo bazas lugar luogo "
        "overview summary ubersicht resumen riepilogo"
    )
    AMOUNT = "value wert spielwert valor valore kitty kasse pot cards karten anwesend"
    """Seldom a player, but it may be."""


_MEANINGS = {word: heading for heading in Heading for word in heading.value.split()}
_FILLERS = frozenset(
    {"of", "the", "de", "del", "di", "der", "grand", "final", "played", "in", "first"}
)
_STRONGEST_FIRST = (Heading.DATE, Heading.POINTS, Heading.RANK, Heading.OTHER)


def words(cell: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", re.sub("(?<=[a-z])(?=[A-Z])|[º°]", " ", cell))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", bare.casefold())


@lru_cache(maxsize=4096)
def heading_of(cell: str) -> Heading | None:
    """`None` for anything that could be a name, such as "Player 1", or an initial."""
    if cell == "#" or cell.startswith("Unnamed: "):  # the second is from pandas
        return Heading.ID
    if len(cell) > 60 or cell in ("N", "n"):
        return None
    meanings = [_MEANINGS.get(word) for word in words(cell) if word not in _FILLERS]
    if meanings[:1] == [Heading.DATE]:  # "Date (dd/mm)"
        return Heading.DATE
    if Heading.TOTAL in meanings:  # "Total 2025"
        return Heading.TOTAL
    if not meanings or None in meanings:
        return None
    if meanings in ([Heading.GAME, Heading.ID], [Heading.PLAYER, Heading.ID]):
        return Heading.MATCH if Heading.GAME in meanings else Heading.OTHER
    return next((each for each in _STRONGEST_FIRST if each in meanings), meanings[0])
