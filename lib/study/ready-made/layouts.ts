import type { Layout } from '../../dataset/mapping';
import { piece, type DefinitionSuggestion, type Setting } from './pieces';

interface LayoutPieces {
  criteria: DefinitionSuggestion[];
  outcomes: DefinitionSuggestion[];
}

/** `dod` is only a date, but a death in hospital has its time. */
function mimicIv(setting: Setting): LayoutPieces {
  const alive = 'not admissions.where(deathtime <= index).exists()';
  const criteria = [piece('alive', 'Alive at the index', alive)];
  const death = (test: string) => [piece('death_in_hospital', 'Death in hospital', test)];
  if (setting === 'hospital_admission') {
    criteria.push(piece('discharged', 'Discharged alive', 'missing(entry.deathtime)'));
    return { criteria, outcomes: death('not missing(entry.deathtime)') };
  }
  const diedThen = 'admissions.where(hadm_id == entry.hadm_id and not missing(deathtime)).exists()';
  return { criteria, outcomes: setting === 'icu_stay' ? death(diedThen) : [] };
}

function inspire(setting: Setting): LayoutPieces {
  if (setting !== 'operation') return { criteria: [], outcomes: [] };
  return {
    criteria: [
      piece('general', 'General anaesthesia', 'entry.antype == "General"'),
      piece('planned', 'Planned operations', 'entry.emop == 0'),
      piece('no_donors', 'ASA class 1 to 5', 'entry.asa <= 5'),
    ],
    outcomes: [
      // An operation's row can carry the ICU times of a later admission.
      piece(
        'icu_after_surgery',
        'ICU admission after surgery',
        'not missing(entry.icuin_time) and entry.icuin_time > entry.opend_time and entry.icuin_time <= entry.discharge_time',
      ),
      piece(
        'death_in_hospital',
        'Death in hospital within 30 days',
        'not missing(entry.inhosp_death_time) and entry.inhosp_death_time < entry.end + 30d',
      ),
    ],
  };
}

/** What only one layout records. A piece here replaces the portable one of the same name. */
export function layoutPieces(layout: Layout, setting: Setting): LayoutPieces {
  if (layout === 'mimic-iv') return mimicIv(setting);
  return layout === 'inspire' ? inspire(setting) : { criteria: [], outcomes: [] };
}
