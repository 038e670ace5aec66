// Who may do what. It is written out here, and never read from the tools, so that it can disagree.

/** Members are on the same studies. Their author also owns a draft, a code list, a token and so on. */
export const PEOPLE = {
  nobody: null,
  left: { roles: ['clinician', 'reviewer', 'admin'], isMember: true, isDeactivated: true },
  admin: { roles: ['admin'], isMember: true },
  reviewer: { roles: ['reviewer'] },
  stranger: { roles: ['clinician'] },
  allRoles: { roles: ['clinician', 'reviewer', 'admin'] },
  ungranted: { roles: ['clinician'], isMember: true, lacksDataset: true },
  colleague: { roles: ['clinician', 'reviewer'], isMember: true },
  author: { roles: ['clinician'], isMember: true },
};

/**
 * 401: sign in. 403: not for you. 404: as if it did not exist. `in`: past every check of access.
 * A dot is not tried, because it differs from another cell of its row in nothing that matters there.
 */
const GRID = `
                    nobody left admin reviewer stranger allRoles ungranted colleague author
  anyone            in     in   in    in       in       in       in        in        in
  firstComer        403    403  403   403      403      403      403       403       403
  signedIn          401    401  in    in       in       in       in        in        in
  clinicians        401    401  403   403      in       .        in        .         in
  granted           401    401  403   403      in       .        404       .         in
  members           401    401  403   403      .        404      404       .         in
  caseReviewer      401    401  403   403      404      404      404       403       in
  owner             401    401  403   403      404      404      404       404       in
  ownerOrAdmin      401    401  403   403      403      in       403       403       in
  readersOfProtocol 401    401  404   in       404      in       404       in        in
  reviewers         401    401  403   in       403      in       403       in        403
  outsideReviewers  401    401  403   in       403      in       403       403       403
  admins            401    401  in    403      .        .        .         .         403`;

const wordsOf = (text) => text.trim().split(/\s+/);
const [columns, ...rows] = GRID.trim().split('\n').map(wordsOf);

export function answerFor(audience, who) {
  return rows.find(([name]) => name === audience)[columns.indexOf(who) + 1];
}

/** From names by audience, to the audience of each name. */
function byName(lists) {
  const pairs = Object.entries(lists).flatMap(([audience, names]) =>
    wordsOf(names).map((name) => [name, audience]),
  );
  return new Map(pairs);
}

export const TOOLS = byName({
  anyone: 'whoAmI choosePassword',
  firstComer: 'createFirstAccount',
  signedIn: 'getHome listNotifications markNotificationsRead',
  caseReviewer: `
    listAuditCases openAuditCase ruleOnAuditCase nextBlindCase labelBlindCase getAuditAgreement
    openTimeline readTimelineEvidence`,
  readersOfProtocol: 'getSubmission getDecisionLetter commentOnProtocol',
  reviewers: 'listSubmissions',
  outsideReviewers: 'resolveReviewComment decideProtocol',
  clinicians: `
    listMyTokens createToken listMyClientCalls listGrantedDatasets listStudies listCodeLists
    createCodeList listPublishedSkills getPublishedSkill listStudiesUsingSkill
    listSkillAvailability getSkillSetting listSkillDrafts createSkillDraft reviseSkill exportSkill
    importSkills listInstructions addGuideline listGuidelines getGuideline searchGuidelines
    outlineSkills draftSkill`,
  granted: `
    getGrantedDataset getGrantedColumnProfile getGrantedDatasetPeriod createStudy importStudyFile
    listTemplates createStudyFromTemplate getGrantedCodeIndex lookUpGrantedCodes
    countGrantedPatientsWith listRunnableSkills`,
  members: `
    getModelStatus listModelCalls getModelCall listStudyClientCalls getClientCall getStudy
    copyStudy deleteStudy saveSpec savePassage readLedger checkDesign searchDataset getCodeIndex
    lookUpCodes countPatientsWith askQuestion listQuestions removeQuestion listPlanVersions
    checkPlan savePlan preReviewProtocol checkReport getRerunBundle getLiterature
    saveSearchStrategy searchLiterature getSearchResults fetchMoreResults getPapers decidePapers
    checkRetractions saveEvidence saveGap importPapers removeImportedPapers exportReferences
    openDocument saveSection vouchForFlag listDocumentVersions compareDocumentVersions
    restoreDocumentVersion listColleagues addColleague removeColleague listComments addComment
    resolveComment getProtocolDraft forecastShortfalls submitProtocol withdrawProtocol
    previewCohort checkModel draftChecklist startRun cancelRun getProgress getResults listRuns
    getRun listValidationDatasets checkValidation getReport startInvestigation stopInvestigation
    getInvestigation proposeEvidence proposeGap proposeDefinition proposeAnalysis
    proposeChecklistRules proposePassage getConversation askAssistant followTurn stopTurn
    retryTurn decideProposal getDraft startDraft continueDraft pauseDraft endDraft getCaseReview
    requestCaseReview`,
  owner: `
    revokeMyToken getCodeList saveCodeList copyCodeList deleteCodeList getSkillDraft
    saveSkillDraft deleteSkillDraft publishSkillDraft repairSkillDraft compareSkillDraft
    switchInstructions deleteInstructions`,
  ownerOrAdmin: 'withdrawSkill deleteGuideline',
  admins: `
    listPeople addPerson setRoles setActive resetPassword readAuditLog verifyAuditLog
    exportAuditLog listAllReleases listLedgerAlerts listModels saveModel removeModel
    setDefaultModel testModel listRestrictions restrictDataset listTokenUse setTokenCap
    setStudyTokenCap listAnyModelCalls getAnyModelCall listTokens revokeToken setTokenPremises
    listDatasets getDataset describeDataset setDatasetPolicy setDatasetGrant checkUpload
    listUploads startImport cancelImport discardUpload testConnection previewSchema startAttaching
    getAttaching cancelAttaching getConnection replaceConnectionPassword getOptOuts countOptOuts
    changeOptOuts getColumnProfile getDatasetPeriod getTableQuality getMapping getEarlierMapping
    previewMapping saveMapping startMappingJob getMappingJob cancelMappingJob previewColumnEdit
    editColumn listCodes measureCodes measureColumn listVersions setDatasetRetired purgeVersion
    listRecipeSources getRecipeSource profileRecipeColumns previewRecipe startHarmonising
    getHarmonising cancelHarmonising listRecipes listSyntheticDatasets addSyntheticDataset
    cancelSyntheticDataset getProtocolTemplate saveProtocolTemplate proposeRecipe listCaseGrants
    giveCaseReview endCaseReview listCaseViews`,
});

export const MCP_TOOLS = byName({
  clinicians: 'read_guide list_datasets list_studies',
  granted: 'describe_dataset profile_column search_codes suggest_definitions create_study',
  members: `
    get_study copy_study save_plan check_plan search_literature list_papers read_papers keep_papers
    save_evidence save_gap save_spec preview_cohort save_passage get_protocol submit_protocol
    withdraw_protocol start_run wait_for_run cancel_run draft_checklist get_results get_report
    ask_question`,
});

export const DOWNLOADS = byName({
  members: `
    study/report.docx study/report.pdf study/report.md study/checklist.docx study/checklist.pdf
    study/checklist.md study/protocol.docx study/protocol.pdf study/protocol.md study/figures.zip
    study/tables.zip study/rerun.zip study/study.yaml study/results.json study/references.ris
    study/references.bib`,
  readersOfProtocol: 'submission/protocol.docx submission/protocol.pdf submission/protocol.md',
});

export const UPLOADS = byName({
  clinicians: '/api/guidelines/new',
  members: '/api/papers/[id]',
  admins: '/api/uploads/[id]',
});

/** Each route with its methods. Signing in is open to anyone, and has tests of its own. */
export const ROUTES = {
  '/api/auth/[...path]': ['GET', 'POST'],
  '/api/guidelines/new': ['PUT'],
  '/api/mcp': ['DELETE', 'GET', 'POST'],
  '/api/papers/[id]': ['PUT'],
  '/api/studies/[id]/[file]': ['GET'],
  '/api/submissions/[id]/[file]': ['GET'],
  '/api/trpc/[tool]': ['POST'],
  '/api/uploads/[id]': ['PUT'],
};
