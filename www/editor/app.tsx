// The editor's page, put together.

import { useEffect, useMemo, useState } from "preact/hooks";
import { StatusBar, ToolBar, TopBar } from "./panels/bars";
import { CampaignDialog } from "./panels/campaign-dialog";
import { Hints, KeysDialog } from "./panels/help";
import { Inspector } from "./panels/inspector";
import { LevelsDialog } from "./panels/levels-dialog";
import { Notice } from "./panels/notice";
import { Checks, Events, LevelFields, Limits } from "./panels/overview";
import { ShareDialog } from "./panels/share-dialog";
import { Trial } from "./panels/trial";
import { View } from "./panels/view";
import { type Bench, handleKey } from "./plan/commands";
import { Desk } from "./plan/desk";
import { Hand } from "./plan/hand";
import { Plan } from "./plan/plan";
import type { Editor } from "./work/editor";
import type { Session } from "./work/session";
import type { Pose } from "./work/trial";

function Workspace({ editor, session }: { editor: Editor; session: Session }) {
  const [trial, setTrial] = useState<{ pose?: Pose | undefined }>();
  const [plays, setPlays] = useState(0);
  const [hasHints, setHasHints] = useState(editor.isFirstVisit);
  const bench = useMemo((): Bench => {
    const desk = new Desk(session);
    return { editor, desk, hand: new Hand(desk), play: (pose) => setTrial({ pose }) };
  }, [session]);
  const { desk } = bench;
  const { id, name } = session.level.value;

  useEffect(() => {
    if (trial) return;
    const onKey = (event: KeyboardEvent) => handleKey(event, bench);
    window.addEventListener("keydown", onKey);
    document.getElementById("plan")?.focus();
    return () => window.removeEventListener("keydown", onKey);
  }, [bench, trial]);
  useEffect(() => {
    // So that each tab comes back to its own level.
    history.replaceState(null, "", `#open=${id}`);
    document.title = `${name} · Gloom editor`;
  }, [id, name]);

  function endTrial(): void {
    setTrial(undefined);
    setPlays((count) => count + 1);
  }
  function showHints(isShown: boolean): void {
    [editor.isFirstVisit, editor.dialog.value] = [false, undefined];
    setHasHints(isShown);
  }
  const dialog = editor.dialog.value;
  const close = () => editor.dialog.value === dialog && (editor.dialog.value = undefined);
  return (
    <>
      <div class="workspace" inert={Boolean(trial)}>
        <TopBar bench={bench} />
        <ToolBar desk={desk} />
        <main>
          <Plan hand={bench.hand} />
          {hasHints && <Hints bench={bench} plays={plays} onEnd={() => showHints(false)} />}
          <Notice editor={editor} isPage />
          <StatusBar bench={bench} />
        </main>
        <aside aria-label="Details">
          <View bench={bench} />
          <div class="sections">
            <Inspector bench={bench} />
            <Checks desk={desk} />
            <Events desk={desk} />
            <Limits desk={desk} />
            <LevelFields desk={desk} />
          </div>
        </aside>
      </div>
      {trial && <Trial bench={bench} pose={trial.pose} onEnd={endTrial} />}
      {dialog === "levels" && <LevelsDialog editor={editor} onClose={close} />}
      {dialog === "campaign" && <CampaignDialog editor={editor} art={session.art} onClose={close} />}
      {dialog === "share" && <ShareDialog editor={editor} session={session} onClose={close} />}
      {dialog === "keys" && <KeysDialog onClose={close} onHints={() => showHints(true)} />}
    </>
  );
}

export function App({ editor }: { editor: Editor }) {
  const session = editor.session.value;
  return session ? <Workspace editor={editor} session={session} /> : null;
}
