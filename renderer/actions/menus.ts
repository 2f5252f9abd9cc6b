import type { Action, Sections } from './action.ts';
import { AFFECT_ACTIONS as affect } from './affect-actions.ts';
import { BOX_ACTIONS as box } from './box-actions.ts';
import { PLAYBACK_ACTIONS as play } from './playback-actions.ts';
import { PROJECT_ACTIONS as project } from './project-actions.ts';
import { REVIEW_ACTIONS as review } from './review-actions.ts';
import { SCORE_ACTIONS as score } from './score-actions.ts';
import { KEY_ACTIONS, SEGMENT_ACTIONS as segment } from './segment-actions.ts';
import { SOURCE_ACTIONS as source } from './source-actions.ts';
import { TEACH_ACTIONS as teach } from './teach-actions.ts';
import { SUMMARY_ACTIONS as summary } from './summary-actions.ts';
import { TRACK_ACTIONS as track, TRACK_MENU } from './track-actions.ts';
import { VIEW_ACTIONS as view } from './view-actions.ts';

/** Every action, in the one place where the user finds it. */
export const MENUS: Readonly<Record<string, Sections>> = {
  File: [
    [project.newProject, project.openProject, project.closeProject],
    [project.addMedia, project.addFolder, project.findMedia, project.removeRecordings, project.sample],
    [project.findRecording, project.nextRecording, project.previousRecording],
    [project.analyse, project.analyseWith, project.cancelAnalysis, project.modelFolder],
    [project.import, project.export],
  ],
  Edit: [
    [project.undo, project.redo],
    [segment.selectAll, segment.selectLabel, segment.deselect],
    [view.find, view.replace],
  ],
  Review: [
    [review.yes, review.no, review.skip, review.playQuestion, review.playExample],
    [review.acceptProposal, review.previewProposal, review.declineProposal],
  ],
  // Before the menus whose keys it takes over while someone rates.
  Affect: [
    [affect.rate, affect.rateBoth, affect.rateValence, affect.rateArousal],
    [affect.moreNegative, affect.morePositive, affect.moreActive, affect.morePassive, affect.neutral],
    [affect.setCurve, affect.eraseCurve, affect.curveScale],
  ],
  Segment: [
    [segment.markBegin, segment.markEnd, segment.create],
    [segment.typeLabel, segment.note, segment.check, segment.uncheck],
    [segment.split, segment.join, segment.copyTo, segment.remove],
    [
      segment.beginHere,
      segment.endHere,
      segment.beginEarlier,
      segment.beginLater,
      segment.endEarlier,
      segment.endLater,
    ],
    [segment.moveEarlier, segment.moveLater],
  ],
  Label: [KEY_ACTIONS, [track.renameLabel]],
  Box: [
    [box.addBox, box.removeKey],
    [box.boxLeft, box.boxRight, box.boxUp, box.boxDown],
    [box.boxNarrower, box.boxWider, box.boxShorter, box.boxTaller],
  ],
  Track: [[track.newTrack, track.showTrack], [track.previousLane, track.nextLane], ...TRACK_MENU],
  Source: [
    [source.findSource, source.cancelSources],
    [source.showMask, source.showCoherence, source.keepSource],
    [source.paintObject, source.paintBackground, source.smallerBrush, source.largerBrush, source.clearPaint],
    [source.exportCutOut, source.exportMask],
  ],
  Teach: [
    [teach.teach, teach.teachAgain, teach.cancelTeaching],
    [teach.markEmpty, teach.unmarkEmpty],
    [teach.showModel, teach.alignText, teach.nextProposals, teach.showTalkingHead],
    [teach.openModel, teach.saveModel],
  ],
  Compare: [
    [score.annotator, score.ownCopy],
    [score.nextDifference, score.previousDifference, score.takeFirst, score.takeSecond],
  ],
  Summary: [
    [summary.findSaliency, summary.chooseTranscript, summary.fuseAgain, summary.saliencyMap],
    [summary.makeSummary, summary.spareSentences, summary.previewSummary],
    [summary.renderSummary, summary.stopRendering, summary.exportEdl],
  ],
  Play: [
    [play.play, play.playSelection, play.loop],
    [play.reverse, play.stop, play.forward, play.slower, play.faster],
    [play.previousFrame, play.nextFrame, play.back, play.ahead, play.start, play.end, play.goTo],
    [segment.next, segment.previous, segment.selectHere, segment.extend],
    [play.listen],
  ],
  View: [
    [view.zoomIn, view.zoomOut, view.zoomSelection, view.zoomAll, view.pageBack, view.pageAhead],
    [view.taller, view.flatter],
    [view.filmstrip, view.waveform, view.spectrogram, view.boxes, view.snap],
    [
      view.review,
      view.people,
      view.links,
      view.segments,
      view.labels,
      view.history,
      view.scores,
      view.affect,
      view.summary,
      view.nextPanel,
      view.previousPanel,
    ],
    [view.systemTheme, view.lightTheme, view.darkTheme],
  ],
  Help: [[view.palette, view.keySheet]],
};

export const ACTIONS: readonly Action[] = Object.values(MENUS).flat(2);
