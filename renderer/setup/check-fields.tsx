import { Plus, X } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Button, IconButton } from '../ui/button'
import { Field } from '../ui/forms/field'
import './setup.css'

export interface Check {
  name: string
  command: string
}

interface Props {
  checks: Check[]
  onChange: (checks: Check[]) => void
}

export function CheckFields({ checks, onChange }: Props) {
  const { t } = useTranslation()
  return (
    <div className="labelled setup-checks" role="group" aria-label={t('setup.checks')}>
      <span className="group-label">{t('setup.checks')}</span>
      {checks.map((check, index) => (
        <div key={index} className="check-fields">
          <Field
            label={t('setup.checkName', { number: index + 1 })}
            isLabelHidden
            placeholder={t('setup.namePlaceholder')}
            value={check.name}
            onChange={(name) => onChange(checks.with(index, { ...check, name }))}
          />
          <Field
            label={t('setup.checkCommand', { number: index + 1 })}
            isLabelHidden
            isCode
            placeholder={t('setup.commandPlaceholder')}
            value={check.command}
            onChange={(command) => onChange(checks.with(index, { ...check, command }))}
          />
          <IconButton
            icon={X}
            label={t('setup.removeCheck', { number: index + 1 })}
            onPress={() => onChange(checks.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button
        icon={Plus}
        label={t('setup.addCheck')}
        onPress={() => onChange([...checks, { name: '', command: '' }])}
      />
    </div>
  )
}
