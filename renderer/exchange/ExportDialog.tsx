import { request } from '../bridge.ts';
import { Choices, Dialog, DialogButtons, showDialog } from '../controls/Dialog.tsx';
import { activeTrack } from '../editing/workspace.ts';
import { notify } from '../shell/notices.ts';

export function askToExport(): void {
  const { recordingId, name } = activeTrack()!;
  const write = async (form: FormData): Promise<void> => {
    const path = await request('exportTrack', recordingId, name, String(form.get('format')));
    if (path) notify(`Exported to ${path}.`, 'news');
  };
  showDialog((close) => (
    <Dialog title={`Export ${name}`} onClose={close} onSubmit={write}>
      <Choices
        legend="Format"
        name="format"
        options={[
          { value: 'rttm', text: 'RTTM' },
          { value: 'csv', text: 'CSV' },
        ]}
      />
      <DialogButtons verb="Export…" onCancel={close} />
    </Dialog>
  ));
}
